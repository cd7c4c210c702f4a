package dev.shardbench.engine.aggregation.request;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.LimitExceededException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the tree of an {@code aggs} object, and refuses what is sure to be past a limit. */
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
        throw new LimitExceededException(
            "aggregation ["
                + member.getKey()
                + "] is nested deeper than the limit of "
                + Limits.MAX_DEPTH
                + " levels");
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
    Map<String, JsonValue> types = body.members();
    List.of("aggs", "aggregations", "meta").forEach(types::remove);
    if (types.size() != 1) {
      throw body.invalid("expected exactly one aggregation type, but found " + types.keySet());
    }
    Map.Entry<String, JsonValue> type = types.entrySet().iterator().next();
    Definition definition = DefinitionParser.parse(type.getKey(), type.getValue(), children);
    if (definition instanceof Definition.Global && depth > 1) {
      throw body.invalid("[global] is allowed only at the top level");
    }
    boolean isMetric =
        definition instanceof Definition.Metric || definition instanceof Definition.Cardinality;
    if (isMetric && !children.isEmpty()) {
      throw body.invalid("[" + type.getKey() + "] has no buckets, so it takes no sub-aggregations");
    }
    JsonNode meta = body.optional("meta").map(json -> json.object().node()).orElse(null);
    return new AggregationRequest(name, path, definition, children, meta);
  }

  /** The buckets that are returned whatever the data: those of ranges and filters. */
  private static long fixedBucketCount(List<AggregationRequest> aggregations) {
    long total = 0;
    for (AggregationRequest aggregation : aggregations) {
      Definition definition = aggregation.definition();
      if (definition instanceof Definition.SingleBucket) {
        total += fixedBucketCount(aggregation.children());
      } else if (definition instanceof Definition.Ranges ranges) {
        total += ranges.ranges().size() * (1 + fixedBucketCount(aggregation.children()));
      } else if (definition instanceof Definition.Filters filters) {
        int width = filters.queries().size() + (filters.hasOtherBucket() ? 1 : 0);
        total += width * (1 + fixedBucketCount(aggregation.children()));
      }
      if (total > Limits.MAX_BUCKETS) {
        throw Limits.tooManyBuckets(aggregation.path());
      }
    }
    return total;
  }
}
