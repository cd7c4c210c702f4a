package dev.shardbench.workloads.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the first line of a request says.
 *
 * @param name such as {@code _search/template}; empty if the path has no part that starts with an
 *     underscore
 * @param id of the one document that it names
 */
public record Endpoint(
    String method,
    String name,
    List<String> indices,
    @Nullable String id,
    Map<String, String> options) {
  /** Of a body with no first line. */
  static final Endpoint UNWRITTEN = new Endpoint("POST", "_search", List.of(), null, Map.of());

  private static final Pattern WRITES =
      Pattern.compile(
          "(|_doc|_create|_update|_bulk|_delete_by_query|_update_by_query|_reindex|_refresh|_flush|_forcemerge|_close|_open|_rollover"
              + "|_clone|_shrink|_split|_aliases|_alias|_mapping|_settings|_cache|_scripts|_snapshot|_index_template|_template)(/.*)?");

  /** The target may be a whole address, whose host and login are passed over. */
  public static Endpoint parse(String method, String target) {
    String[] halves = target.replaceFirst("^https?://[^/]*", "").split("\\?", 2);
    List<String> parts =
        Stream.of(halves[0].split("/", -1))
            .filter(part -> !part.isEmpty())
            .map(part -> decoded(part.replace("+", "%2B"), part))
            .toList();
    int start = 0;
    while (start < parts.size()
        && (!parts.get(start).startsWith("_") || parts.get(start).equals("_all"))) {
      start++;
    }
    List<String> indices =
        start == 0 ? List.of() : List.of(parts.get(0).replaceFirst("^_all$", "*").split(", *", -1));
    List<String> rest = parts.subList(start, parts.size());
    // Before 7.0, a type's name came between the index and the endpoint.
    if (rest.size() > 1
        && rest.get(0).equals("_doc")
        && rest.get(1).matches("_search|_count|_msearch|_mget")) {
      rest = rest.subList(1, rest.size());
    }
    boolean hasId = rest.size() == 2 && rest.get(0).matches("_doc|_source");
    Map<String, String> options = new LinkedHashMap<>();
    for (String option : halves.length == 1 ? new String[0] : halves[1].split("&", -1)) {
      String[] pair = option.split("=", 2);
      if (!pair[0].isEmpty()) {
        options.put(
            decoded(pair[0], pair[0]), pair.length == 1 ? "true" : decoded(pair[1], pair[1]));
      }
    }
    String name = hasId ? rest.get(0) : String.join("/", rest);
    String id = hasId ? rest.get(1) : null;
    return new Endpoint(method.toUpperCase(Locale.ROOT), name, indices, id, options);
  }

  /** The console takes a bare percent sign too. */
  private static String decoded(String text, String otherwise) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException notEncoded) {
      return otherwise;
    }
  }

  public boolean writes() {
    return method.equals("POST")
        ? WRITES.matcher(name).matches()
        : !method.matches("GET|HEAD|OPTIONS");
  }

  /** Empty for a call that writes, and for one whose answer we cannot check. */
  public Optional<Operation> operation() {
    if (!name.startsWith("_") || !method.matches("GET|POST") || writes()) {
      return Optional.empty();
    }
    return Operations.ALL.stream().filter(each -> each.endpoint().equals(name)).findFirst();
  }

  /** Why it has no operation. */
  String refusal() {
    String call = "'" + (method + " " + name).strip() + "'";
    if (writes()) {
      return call + " writes, and Shardbench sends only calls that read";
    }
    Stream<String> endpoints = Operations.ALL.stream().map(Operation::endpoint);
    String taken = endpoints.filter(each -> each.startsWith("_")).collect(Collectors.joining(", "));
    return call + " is no call that Shardbench can check and repeat. It takes " + taken;
  }
}
