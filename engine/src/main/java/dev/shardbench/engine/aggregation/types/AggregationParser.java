package dev.shardbench.engine.aggregation.types;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.aggregation.request.Limits;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.LimitExceededException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Parses an {@code aggs} tree, and refuses one that would exceed a limit on any data. */
public final class AggregationParser {
  private AggregationParser() {}

  public static List<AggregationRequest> parse(JsonValue json) {
    List<AggregationRequest> aggregations = level(json, "", 1);
    fixedBucketCount(aggregations);
    return aggregations;
  }

  private static List<AggregationRequest> level(JsonValue json, String parentPath, int depth) {
    List<AggregationRequest> aggregations = new ArrayList<>();
    for (Map.Entry<String, JsonValue> member : json.object().members().entrySet()) {
      if (depth > Limits.MAX_DEPTH) {
        String problem = "aggregation [%s] is nested deeper than the limit of %s levels";
        throw new LimitExceededException("", problem, member.getKey(), Limits.MAX_DEPTH);
      }
      aggregations.add(aggregation(member.getKey(), member.getValue().object(), parentPath, depth));
    }
    return List.copyOf(aggregations);
  }

  private static AggregationRequest aggregation(
      String name, JsonObject body, String parentPath, int depth) {
    if (name.isEmpty() || name.chars().anyMatch(c -> c == '[' || c == ']' || c == '>')) {
      throw body.invalid("the name of an aggregation cannot be empty, or hold '[', ']' or '>'");
    }

    String path = depth == 1 ? name : parentPath + ">" + name;
    Optional<JsonValue> below = body.either("aggs", "aggregations");
    List<AggregationRequest> children =
        below.isEmpty() ? List.of() : level(below.get(), path, depth + 1);
    String type = body.single("aggregation type", "aggs", "aggregations", "meta").getKey();
    Aggregation aggregation = AggregationTypes.parse(body, type, children);
    if (aggregation.isOnlyAtTopLevel() && depth > 1) {
      throw body.invalid("[" + type + "] is allowed only at the top level");
    }
    if (!aggregation.takesSubAggregations() && !children.isEmpty()) {
      throw body.invalid("[" + type + "] has no buckets, so it takes no sub-aggregations");
    }
    JsonNode meta = body.optional("meta").map(json -> json.object().value().node()).orElse(null);
    return new AggregationRequest(name, path, aggregation, children, meta);
  }

  /** The buckets that are returned whatever the data: those of ranges and filters. */
  private static long fixedBucketCount(List<AggregationRequest> aggregations) {
    long total = 0;
    for (AggregationRequest request : aggregations) {
      total += request.aggregation().fixedBuckets(fixedBucketCount(request.children()));
      Limits.checkBuckets(total, request.path());
    }
    return total;
  }
}
