package dev.shardbench.workloads.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Puts a server's JSON error into one line. */
public final class ServerError {
  /** How a server words the absence of a module. */
  private static final Pattern MISSING_MODULE =
      Pattern.compile(
          "No handler for type|The mapper type .* does not exist|(?i:unknown (query|aggregation type|tokenizer|filter type))"
              + "|script_lang not supported|has not been configured|mapper for type|(?i:unknown analyzer)|failed to find (tokenizer|filter|char_filter)|no handler found for uri|Incorrect HTTP method for uri|(?i:unknown char_filter type)");

  private ServerError() {}

  /** Describes the {@code error} member of a reply, or of an item in a bulk reply. */
  public static String in(JsonNode reply) {
    Set<String> reasons = new LinkedHashSet<>();
    JsonNode error = reply.path("error");
    for (JsonNode cause = error; cause.isObject(); cause = cause.path("caused_by")) {
      reasons.add(cause.path("reason").asText(cause.path("type").asText()));
    }
    error.path("root_cause").forEach(cause -> reasons.add(cause.path("reason").asText("")));
    reasons.remove("");
    List<String> all = List.copyOf(reasons);
    reasons.removeIf(
        part -> all.stream().anyMatch(each -> !each.equals(part) && each.contains(part)));
    return reasons.isEmpty() ? error.asText(reply.toString()) : String.join(": ", reasons);
  }

  /** For a server that came from the zip. */
  static String withModuleHint(String error) {
    return MISSING_MODULE.matcher(error).find()
        ? error
            + " (The server's zip lacks most modules, such as scripts and language analyzers. For a whole server, give the variant 'distribution: full', 'home', 'launch: docker' or 'url')"
        : error;
  }
}
