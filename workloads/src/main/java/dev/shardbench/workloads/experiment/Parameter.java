package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that changes from call to call.
 *
 * @param count makes the value a list of so many draws
 */
public record Parameter(String place, Pool pool, @Nullable Integer count) {
  /** The parameter that a placeholder reads: itself, or what comes before its column. */
  public static String nameIn(String placeholder, Collection<String> names) {
    int dot = placeholder.indexOf('.');
    return dot < 0 || names.contains(placeholder) ? placeholder : placeholder.substring(0, dot);
  }

  /** What the values are drawn from. */
  public sealed interface Pool {}

  /**
   * A field's values, by their frequency in the data.
   *
   * @param part of that index's data, to draw them from in place of all
   */
  public record FieldValues(String index, String field, @Nullable DataEntry part) implements Pool {}

  /** A file's whole rows, whose columns are read as {@code {{name.column}}}. */
  public record Rows(DataEntry file) implements Pool {}

  public record Listed(List<JsonNode> values) implements Pool {}
}
