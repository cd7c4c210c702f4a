package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.List;

/** The first three values are Elasticsearch's. OpenSearch has the first and the last. */
final class CardinalityHint extends Hint {
  CardinalityHint() {
    super(
        "cardinality-hint",
        "cardinality",
        "execution_hint",
        List.of("direct", "global_ordinals", "segment_ordinals", "ordinals"),
        "The hint only chooses how the same values reach the estimate.");
  }

  @Override
  boolean concerns(JsonNode aggregation, Field field) {
    return field.type().equals("keyword");
  }
}
