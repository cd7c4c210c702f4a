package dev.shardbench.engine.join.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds joins in JSON by their shape, so that it need not know the clauses around them. A field or
 * an aggregation that happens to be named {@code join} has none of a join's keys.
 */
final class JoinFinder {
  /** The keys that lead from a query to a clause that every hit must match. */
  private static final Set<String> REQUIRING = Set.of("bool", "must", "filter", "constant_score");

  /**
   * A join that is not inside another.
   *
   * @param holder the object whose key is {@code join}
   * @param required whether every document that the query matches is matched by the join
   * @param negated whether it is under {@code must_not}
   */
  record Found(ObjectNode holder, JsonValue join, boolean required, boolean negated) {}

  private JoinFinder() {}

  static List<Found> find(JsonValue json, boolean negated) {
    List<Found> found = new ArrayList<>();
    find(json, true, negated, found);
    return found;
  }

  private static void find(JsonValue json, boolean required, boolean negated, List<Found> found) {
    JsonNode node = json.node();
    if (node.findValue("join") == null) {
      return;
    }
    if (node.isArray()) {
      json.list().forEach(element -> find(element, required, negated, found));
    } else if (isJoin(node.path("join"))) {
      JsonValue join = json.object().single("query type").getValue();
      found.add(new Found((ObjectNode) node, join, required, negated));
    } else {
      for (Map.Entry<String, JsonValue> member : json.object().members().entrySet()) {
        String key = member.getKey();
        boolean stillRequired = required && REQUIRING.contains(key);
        find(member.getValue(), stillRequired, negated || key.equals("must_not"), found);
      }
    }
  }

  static boolean isJoin(JsonNode value) {
    return value.has("indices") || value.has("on") || value.has("request");
  }
}
