package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value that changes from call to call.
 *
 * @param count makes the value a list of so many draws
 * @param stage keeps the values that a choice is made on apart from those that confirm it. {@link
 *     #CHOOSING} has only the first few draws, and each later stage has fresh ones without those
 */
public record Parameter(String place, Pool pool, @Nullable Integer count, int stage) {
  /** The stage that has all the values. */
  public static final int WHOLE = 0;

  public static final int CHOOSING = 1;

  public Parameter(String place, Pool pool, @Nullable Integer count) {
    this(place, pool, count, WHOLE);
  }

  public Parameter from(Pool other) {
    return new Parameter(place, other, count, stage);
  }

  public Parameter at(int otherStage) {
    return new Parameter(place, pool, count, otherStage);
  }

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
