package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Set;

/** Makes a search as a server prints it into one that every version takes, without its defaults. */
final class PrintedSearch {
  private static final Set<String> MATCHES =
      Set.of("match", "multi_match", "match_phrase", "match_bool_prefix");

  /** Older servers spell these out, and newer ones do not. */
  private static final Map<String, String> MATCH_DEFAULTS =
      Map.ofEntries(
          Map.entry("operator", "OR"),
          Map.entry("prefix_length", "0"),
          Map.entry("max_expansions", "50"),
          Map.entry("fuzzy_transpositions", "true"),
          Map.entry("lenient", "false"),
          Map.entry("zero_terms_query", "NONE"),
          Map.entry("auto_generate_synonyms_phrase_query", "true"),
          Map.entry("slop", "0"));

  private PrintedSearch() {}

  static void restore(ObjectNode body) {
    visit(body, false, true);
    int counted = body.path("track_total_hits").asInt();
    if (counted == -1 || counted == Integer.MAX_VALUE) {
      body.put("track_total_hits", counted > 0);
    }
  }

  /** For a body that was logged as it was sent, by a client of any age. */
  static void renameBounds(JsonNode body) {
    visit(body, false, false);
  }

  private static void visit(JsonNode node, boolean keysAreNames, boolean printed) {
    if (!(node instanceof ObjectNode object)) {
      node.forEach(item -> visit(item, false, printed));
      return;
    }
    if (printed) {
      object.properties().removeIf(member -> isDefault(member.getKey(), member.getValue()));
    }
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      String key = member.getKey();
      JsonNode value = member.getValue();
      if (keysAreNames) {
        visit(value, false, printed);
      } else if (value.isContainerNode() && !key.equals("params") && !key.equals("meta")) {
        visit(value, ShapeMask.holdsNames(key, value), printed);
        restoreClause(key, value, printed);
      }
    }
  }

  private static boolean isDefault(String key, JsonNode value) {
    return switch (key) {
      case "boost" -> value.isNumber() && value.doubleValue() == 1;
      case "adjust_pure_negative" -> value.booleanValue();
      case "meta" -> value.isObject() && value.isEmpty();
      default -> false;
    };
  }

  private static void restoreClause(String type, JsonNode clause, boolean printed) {
    if (type.equals("range")
        && clause.size() == 1
        && clause.elements().next() instanceof ObjectNode bounds) {
      convert(bounds, "from", "include_lower", "gt");
      convert(bounds, "to", "include_upper", "lt");
    } else if (printed
        && MATCHES.contains(type)
        && (type.equals("multi_match") ? clause : clause.valueStream().findFirst().orElse(clause))
            instanceof ObjectNode settings) {
      Set<Map.Entry<String, JsonNode>> given = settings.properties();
      given.removeIf(each -> each.getValue().asText().equals(MATCH_DEFAULTS.get(each.getKey())));
    }
  }

  /** Elasticsearch 9 takes only the newer keys. */
  private static void convert(ObjectNode bounds, String end, String flag, String exclusive) {
    JsonNode value = bounds.remove(end);
    JsonNode included = bounds.remove(flag);
    if (value != null && !value.isNull()) {
      bounds.set(included == null || included.asBoolean() ? exclusive + "e" : exclusive, value);
    }
  }
}
