package dev.shardbench.workloads.database;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.index.DateFormat;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Keys;
import dev.shardbench.engine.source.TableSchema;
import dev.shardbench.workloads.source.SearchMapping;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A mapped field as a column. It holds the stored values in the order of a search index: a
 * keyword's values are sorted with no repeats, a number's are sorted, and analysed text stays as it
 * was written. A value is a String, Long, Double, Float or Boolean; a timestamp is a Long of epoch
 * milliseconds.
 */
record TableColumn(
    String name, ColumnType type, boolean list, boolean analysed, DateFormat format) {

  private static final int LONG_DIGITS = 19;

  static final TableColumn ID =
      new TableColumn(TableSchema.ID, ColumnType.TEXT, false, false, DateFormat.DEFAULT);

  /** Empty for a type that has no plain counterpart in SQL, such as {@code geo_point}. */
  static Optional<TableColumn> of(String name, JsonNode definition, boolean list) {
    String mapped = definition.path("type").asText();
    ColumnType type = SearchMapping.columnType(mapped);
    if (type == null || type == ColumnType.DECIMAL || mapped.equals("date_nanos")) {
      return Optional.empty();
    }
    DateFormat format =
        type == ColumnType.TIMESTAMP && definition.has("format")
            ? DateFormat.of(definition.get("format").asText())
            : DateFormat.DEFAULT;
    return Optional.of(new TableColumn(name, type, list, mapped.endsWith("text"), format));
  }

  /**
   * Null if the text stands for no value. Throws an unchecked exception if it is of another type.
   */
  @Nullable Object parse(String text) {
    if (text.isEmpty() && type.isNumber()) {
      return null;
    }
    return switch (type) {
      case INTEGER -> Long.valueOf(truncatedLong(text));
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case TIMESTAMP -> Long.valueOf(format.parse(text));
      case BOOLEAN ->
          switch (text) {
            case "true" -> true;
            case "false", "" -> false;
            default -> throw new IllegalArgumentException(text);
          };
      default -> text;
    };
  }

  List<Object> inIndexOrder(List<Object> values) {
    if (analysed || values.size() < 2) {
      return values;
    }
    return type == ColumnType.TEXT
        ? values.stream().distinct().sorted(Keys::compare).toList()
        : values.stream().sorted().toList();
  }

  /** A fraction is cut off, as a search index does. */
  private static long truncatedLong(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException notPlain) {
      BigDecimal value = new BigDecimal(text.strip());
      long digits = (long) value.precision() - value.scale();
      if (digits > LONG_DIGITS) {
        throw notPlain;
      }
      return digits <= 0 ? 0 : value.toBigInteger().longValueExact();
    }
  }
}
