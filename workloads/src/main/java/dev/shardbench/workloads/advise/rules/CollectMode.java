package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.List;

/** Sub-aggregations may be computed for all buckets at once, or afterwards for the top ones. */
final class CollectMode extends Hint {
  CollectMode() {
    super(
        "collect-mode",
        "terms",
        "collect_mode",
        List.of("breadth_first", "depth_first"),
        "The mode only chooses when the same sub-aggregations are computed.");
  }

  @Override
  boolean concerns(JsonNode aggregation, Field field) {
    return !aggregation.path("aggs").isEmpty() || !aggregation.path("aggregations").isEmpty();
  }
}
