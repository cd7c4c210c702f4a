package dev.shardbench.engine.aggregation.request;

import com.fasterxml.jackson.databind.JsonNode;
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
    Map.Entry<String, JsonValue> type =
        body.single("aggregation type", "aggs", "aggregations", "meta");
    Definition definition = DefinitionParser.parse(type.getKey(), type.getValue(), children);
    if (definition instanceof Definition.Global && depth > 1) {
      throw body.invalid("[global] is allowed only at the top level");
    }
    boolean isMetric =
        definition instanceof Definition.Metric || definition instanceof Definition.Cardinality;
    if (isMetric && !children.isEmpty()) {
      throw body.invalid("[" + type.getKey() + "] has no buckets, so it takes no sub-aggregations");
    }
    JsonNode meta = body.optional("meta").map(json -> json.object().value().node()).orElse(null);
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
      Limits.checkBuckets(total, aggregation.path());
    }
    return total;
  }
}
