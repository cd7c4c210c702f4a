package dev.shardbench.workloads.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a shard may do to a search before it logs it. A date range that covers the shard loses its
 * bounds, and a clause that misses it becomes {@code match_none}. A sorted search gets {@code size:
 * 0} where it cannot beat the hits so far, and stops counting once it has counted enough.
 */
final class ShardRewrites {
  static final String MATCH_NONE = "match_none";

  /** The keys of a sorted search that the server changes, with the value that it gives each. */
  static final Map<String, JsonNode> OF_SORTED =
      Map.of("size", IntNode.valueOf(0), "track_total_hits", BooleanNode.FALSE);

  private final Predicate<JsonNode> canMiss;
  private final boolean changesSize;
  private boolean metMatchNone;

  private ShardRewrites(Predicate<JsonNode> canMiss, boolean changesSize) {
    this.canMiss = canMiss;
    this.changesSize = changesSize;
  }

  static ShardRewrites ofOneSearch() {
    return new ShardRewrites(clause -> true, true);
  }

  /**
   * Among searches of one shape, only a range is known to miss for some values and not for others.
   */
  static ShardRewrites ofOneShape(boolean changesSize) {
    return new ShardRewrites(clause -> clause.findValue("range") != null, changesSize);
  }

  static boolean hasUnboundedRange(JsonNode body) {
    return isUnbounded(body)
        || body.properties().stream()
            .anyMatch(
                member -> {
                  JsonNode value = member.getValue();
                  return (value.isArray() || ShapeMask.holdsNames(member.getKey(), value))
                      ? value.valueStream().anyMatch(ShardRewrites::hasUnboundedRange)
                      : hasUnboundedRange(value);
                });
  }

  static boolean mayHaveLostSize(JsonNode body) {
    return body.has("sort")
        && OF_SORTED.entrySet().stream()
            .anyMatch(key -> key.getValue().equals(body.get(key.getKey())));
  }

  private static boolean isUnbounded(JsonNode clause) {
    JsonNode range = clause.path("range");
    return range.size() == 1
        && range.elements().next() instanceof ObjectNode bounds
        && bounds
            .propertyStream()
            .allMatch(option -> option.getKey().matches("boost|_name|relation|format|time_zone"));
  }

  /** An aggregation of that name holds more than options. */
  private static boolean isMatchNone(JsonNode clause) {
    return clause.has(MATCH_NONE)
        && clause.get(MATCH_NONE).valueStream().allMatch(JsonNode::isValueNode);
  }

  /** Whether one of two bodies that were combined had {@code match_none} in place of a clause. */
  boolean metMatchNone() {
    return metMatchNone;
  }

  /** The body with all that either has kept; null if no search can turn into both. */
  @Nullable ObjectNode combine(ObjectNode one, ObjectNode other) {
    return combine(one, other, false);
  }

  boolean canTurn(ObjectNode sent, ObjectNode logged) {
    return sent.equals(combine(sent, logged, true));
  }

  private @Nullable ObjectNode combine(ObjectNode one, ObjectNode other, boolean oneIsSent) {
    ObjectNode left = one.objectNode().setAll(one);
    ObjectNode right = one.objectNode().setAll(other);
    if (changesSize && one.has("sort")) {
      OF_SORTED.forEach(
          (key, servers) -> {
            if (servers.equals(other.get(key))) {
              copy(key, one, right);
            } else if (servers.equals(one.get(key))) {
              copy(key, other, left);
            }
          });
    }
    return (ObjectNode) combineParts(left, right, oneIsSent);
  }

  /** Gives {@code to} what {@code from} has under the key, or lacks. */
  static void copy(String key, JsonNode from, ObjectNode to) {
    to.remove(key);
    if (from.has(key)) {
      to.set(key, from.get(key));
    }
  }

  private @Nullable JsonNode combineParts(JsonNode one, JsonNode other, boolean oneIsSent) {
    if (!one.isContainerNode() || one.getNodeType() != other.getNodeType()) {
      return one.equals(other) ? one : null;
    }
    if (isMatchNone(one) != isMatchNone(other)) {
      JsonNode kept = isMatchNone(one) ? other : one;
      metMatchNone = true;
      return canMiss.test(kept) ? kept : null;
    }
    if (isUnbounded(one) != isUnbounded(other)) {
      JsonNode kept = isUnbounded(one) ? other : one;
      String field = (isUnbounded(one) ? one : other).path("range").fieldNames().next();
      if (kept.path("range").has(field)) {
        return kept;
      }
    }
    // A term on _index or on a constant field matches all of a shard, and a match on a keyword is a
    // term.
    if (oneIsSent && ((other.has("match_all") && !one.has("bool")) || isTermOf(one, other))) {
      return one;
    }
    if (one.size() != other.size()) {
      return null;
    }
    if (one.isArray()) {
      ArrayNode items = JsonNodeFactory.instance.arrayNode();
      for (int i = 0; i < one.size(); i++) {
        JsonNode item = combineParts(one.get(i), other.get(i), oneIsSent);
        if (item == null) {
          return null;
        }
        items.add(item);
      }
      return items;
    }
    ObjectNode members = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> each : one.properties()) {
      JsonNode member = combineParts(each.getValue(), other.path(each.getKey()), oneIsSent);
      if (member == null) {
        return null;
      }
      members.set(each.getKey(), member);
    }
    return members;
  }

  private static boolean isTermOf(JsonNode match, JsonNode term) {
    return match
        .path("match")
        .propertyStream()
        .anyMatch(
            field ->
                field
                    .getValue()
                    .path("query")
                    .equals(term.path("term").path(field.getKey()).get("value")));
  }
}
