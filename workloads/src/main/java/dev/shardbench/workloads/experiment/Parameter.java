package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that changes from call to call.
 *
 * @param count makes the value a list of so many draws
 */
public record Parameter(String place, Pool pool, @Nullable Integer count) {
  /** What the values are drawn from. */
  public sealed interface Pool {}

  /** A field's values, by their frequency in the data. */
  public record FieldValues(String index, String field) implements Pool {}

  public record Listed(List<JsonNode> values) implements Pool {}
}
