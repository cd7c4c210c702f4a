package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Undoes what a server does to a search before it logs it, as far as that can be undone. */
final class PrintedSearch {
  /** What a shard's rewrite has lost, from the least to the most. */
  enum Loss {
    NOTHING(""),
    /** A range covered the shard. */
    BOUNDS("whose range no shard logged"),
    /** A range missed the shard. */
    QUERY("that every shard logged as match_none"),
    VECTOR("whose vector the shard had replaced");

    final String cause;

    Loss(String cause) {
      this.cause = cause;
    }
  }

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

  private final boolean printed;
  private Loss loss = Loss.NOTHING;

  private PrintedSearch(boolean printed) {
    this.printed = printed;
  }

  /**
   * Changes the body into one that every version takes. Only a shard's line can have lost anything.
   */
  static Loss restore(JsonNode body, LoggedCall.Source source) {
    PrintedSearch search = new PrintedSearch(source != LoggedCall.Source.CLIENT);
    search.visit(body);
    return source == LoggedCall.Source.SHARD ? search.loss : Loss.NOTHING;
  }

  private void visit(JsonNode node) {
    if (!(node instanceof ObjectNode object)) {
      node.forEach(this::visit);
      return;
    }
    if (printed && object.path("boost").isNumber() && object.get("boost").doubleValue() == 1) {
      object.remove("boost");
    }
    if (printed && object.path("adjust_pure_negative").booleanValue()) {
      object.remove("adjust_pure_negative");
    }
    for (Map.Entry<String, JsonNode> member : object.properties()) {
      JsonNode value = member.getValue();
      if (value.isContainerNode()
          && !member.getKey().equals("params")
          && !member.getKey().equals("meta")) {
        visit(value);
        restoreClause(member.getKey(), value);
      }
    }
  }

  private void restoreClause(String type, JsonNode clause) {
    if (type.equals("range")
        && clause.size() == 1
        && clause.elements().next() instanceof ObjectNode bounds
        && !bounds.has("ranges")) {
      convert(bounds, "from", "include_lower", "gt");
      convert(bounds, "to", "include_upper", "lt");
      if (Stream.of("gt", "gte", "lt", "lte").noneMatch(bounds::has)) {
        lose(Loss.BOUNDS);
      }
    } else if (type.equals("match_none")) {
      lose(Loss.QUERY);
    } else if (type.equals("knn_score_doc") || type.equals("exact_knn")) {
      lose(Loss.VECTOR);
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

  private void lose(Loss more) {
    loss = more.compareTo(loss) > 0 ? more : loss;
  }
}
