package dev.shardbench.workloads.targets;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Somebody else's indices, which a variant only reads. */
public interface ExistingData {
  /** By the expressions that its calls name. */
  Map<String, JsonNode> mappings();

  /** A field's values in a random sample; empty if no call reads this index or pattern. */
  Optional<List<JsonNode>> sample(String index, String field, long seed);
}
