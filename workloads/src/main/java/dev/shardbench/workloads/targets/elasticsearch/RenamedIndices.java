package dev.shardbench.workloads.targets.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.search.SearchBody;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A variant's own names for existing indices.
 *
 * @param names on the cluster, by the names in the requests
 */
record RenamedIndices(Map<String, String> names) {
  private static final String FIELD = "_index";
  private static final Pattern NAMES_FIELD = Pattern.compile("\\b_index\\b");

  /** In a query string and in ES|QL. */
  private static final Pattern COMPARISON =
      Pattern.compile(
          "\\b_index\\s*(?::|[=!]=|(?i:(?:NOT\\s+)?IN))\\s*(?:\\([^()]*\\)|\"[^\"]*\"|[^\\s()]+)");

  private static final Pattern NAME = Pattern.compile("[\\w.][\\w.+*-]*");

  static RenamedIndices read(ConfigNode indices) {
    Map<String, String> names = new TreeMap<>();
    indices.entries().forEach(each -> names.put(each.key(), ExistingIndex.nameIn(each)));
    return new RenamedIndices(names);
  }

  /** For a name, or for names and exclusions that are joined by commas. */
  String onCluster(String expression) {
    return Stream.of(expression.split(",", -1))
        .map(part -> part.startsWith("-") ? "-" + nameOf(part.substring(1)) : nameOf(part))
        .collect(Collectors.joining(","));
  }

  private String nameOf(String name) {
    return names.getOrDefault(name, name);
  }

  /**
   * The call with the names of its indices replaced, and those that it compares {@code _index}
   * with.
   */
  Call inCall(Call call) {
    if (names.isEmpty()) {
      return call;
    }
    JsonNode body = inBody(call.body(), false);
    return call.withBody(body).withIndexNames(this::onCluster);
  }

  /** A copy. {@code isName} says that each text in it is a value of {@code _index}. */
  private JsonNode inBody(JsonNode node, boolean isName) {
    if (node.isTextual()) {
      return TextNode.valueOf(isName ? nameOf(node.asText()) : inQueryText(node.asText()));
    }
    if (node instanceof ArrayNode items) {
      return items
          .arrayNode()
          .addAll(items.valueStream().map(each -> inBody(each, isName)).toList());
    }
    if (!(node instanceof ObjectNode object)) {
      return node;
    }
    ObjectNode copy = object.objectNode();
    boolean onField = object.path("field").asText().equals(FIELD);
    object.forEachEntry(
        (key, value) -> {
          boolean compares = SearchBody.KEYED_BY_FIELD.contains(key) && value.has(FIELD);
          boolean chooses = onField && key.matches("include|exclude");
          copy.set(key, inBody(value, isName || compares || chooses));
        });
    return copy;
  }

  private String inQueryText(String text) {
    return COMPARISON
        .matcher(text)
        .replaceAll(
            each ->
                Matcher.quoteReplacement(
                    NAME.matcher(each.group())
                        .replaceAll(name -> Matcher.quoteReplacement(nameOf(name.group())))));
  }

  /**
   * The reply with the requests' names. A document may hold such a name too, so other texts than a
   * hit's {@code _index} are replaced only if the call asks for that field.
   */
  byte[] inReply(Call call, byte[] reply) {
    if (names.isEmpty()) {
      return reply;
    }
    Map<String, String> written = new HashMap<>();
    names.forEach((name, own) -> written.putIfAbsent(own, name));
    String text = new String(reply, UTF_8);
    String before = NAMES_FIELD.matcher(call.body().toString()).find() ? "" : "\"_index\":";
    String anyName = written.keySet().stream().map(Pattern::quote).collect(Collectors.joining("|"));
    return Pattern.compile("(?<=" + before + "\")(" + anyName + ")(?=\")")
        .matcher(text)
        .replaceAll(own -> Matcher.quoteReplacement(requireNonNull(written.get(own.group()))))
        .getBytes(UTF_8);
  }

  /** Such as "orders-v2 for orders". */
  String text() {
    return names.entrySet().stream()
        .map(each -> each.getValue() + " for " + each.getKey())
        .collect(Collectors.joining(", "));
  }
}
