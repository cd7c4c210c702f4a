package dev.shardbench.workloads.advise.rules;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.MappingView.Field;
import java.util.List;

/** Counting in a map may beat ordinals where few documents match and the field has many values. */
final class TermsHint extends Hint {
  TermsHint() {
    super(
        "terms-hint",
        "terms",
        "execution_hint",
        List.of("map"),
        "The hint only chooses how the same buckets are counted.");
  }

  @Override
  boolean concerns(JsonNode aggregation, Field field) {
    return field.type().equals("keyword");
  }
}
