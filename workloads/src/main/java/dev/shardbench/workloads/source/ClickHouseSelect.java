package dev.shardbench.workloads.source;

import static dev.shardbench.workloads.source.TableName.backQuoted;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.NumericDomain;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Predicate.Operator;
import dev.shardbench.engine.source.Read;
import dev.shardbench.workloads.http.Urls;
import dev.shardbench.workloads.source.ClickHouseColumn.Encoding;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Function;

/**
 * One call to ClickHouse. Old versions have no parameters, so operands travel beside the query as
 * external tables. Only a lone integer, decimal or UUID, which we format, is written into the text.
 */
final class ClickHouseSelect {
  /** Random, so that no operand can hold it and end its part of the form. */
  private static final String BOUNDARY = UUID.randomUUID().toString();

  static final String CONTENT_TYPE = "multipart/form-data; boundary=" + BOUNDARY;

  private static final Set<String> LITERAL_TYPES =
      Set.of("Int8", "Int16", "Int32", "Int64", "UInt8", "UInt16", "UInt32");
  private static final String ELEMENT = "_element";

  private final RowBinaryWriter form = new RowBinaryWriter();
  private final StringBuilder parameters = new StringBuilder();
  private final String text;
  private int tables;

  ClickHouseSelect(Read read, Function<String, ClickHouseColumn> columns) {
    StringJoiner selected = new StringJoiner(", ").add(Integer.toString(RowBinaryReader.MARK));
    read.columns().forEach(name -> selected.add(selected(columns.apply(name))));
    StringJoiner conditions = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    for (Predicate predicate : read.predicates()) {
      conditions.add(condition(columns.apply(predicate.column()), predicate));
    }
    String table = TableName.of(read.table()).sql(TableName::backQuoted);
    String top = read.top() == null ? "" : top(read.top(), columns);
    text = "SELECT " + selected + " FROM " + table + conditions + top + " FORMAT RowBinary";
    if (tables > 0) {
      form.addRaw(("--" + BOUNDARY + "--\r\n").getBytes(UTF_8));
    }
  }

  String text() {
    return text;
  }

  /** The URL parameters that describe the external tables. */
  String parameters() {
    return parameters.toString();
  }

  /** The external tables as a multipart form; empty if there is none. */
  byte[] form() {
    return form.drain();
  }

  private static String selected(ClickHouseColumn column) {
    String value = value(column);
    if (!column.list()) {
      return value;
    }
    String list = backQuoted(column.name());
    return value.equals(ELEMENT)
        ? list
        : "arrayMap(" + ELEMENT + " -> " + value + ", " + list + ")";
  }

  private static String value(ClickHouseColumn column) {
    String stored = column.list() ? ELEMENT : backQuoted(column.name());
    return column.encoding().conversion().apply(stored);
  }

  private String condition(ClickHouseColumn column, Predicate given) {
    Encoding encoding = column.encoding();
    NumericDomain grid = encoding.grid();
    Predicate predicate = grid == null ? given : grid.fit(given);
    if (predicate.operands().isEmpty()) {
      return "0";
    }
    String value = value(column);
    String test =
        switch (predicate.operator()) {
          case EQ, IN ->
              predicate.operands().size() == 1
                  ? value + " = " + operand(encoding, predicate)
                  : value + " IN " + table(encoding, predicate.operands());
          case NE -> value + " != " + operand(encoding, predicate);
          case GT, GTE, LT, LTE -> comparison(value, encoding, predicate);
          case INCLUDES -> "position(" + value + ", " + operand(encoding, predicate) + ") > 0";
        };
    if (!column.list()) {
      return test;
    }
    String list = backQuoted(column.name());
    return "arrayExists(" + ELEMENT + " -> ifNull(" + test + ", 0), " + list + ")";
  }

  private String comparison(String value, Encoding encoding, Predicate predicate) {
    Operator operator = predicate.operator();
    String sign = operator == Operator.GT || operator == Operator.GTE ? " >" : " <";
    sign += operator == Operator.GTE || operator == Operator.LTE ? "= " : " ";
    String operand = operand(encoding, predicate);
    // ClickHouse orders UUIDs by their second half first.
    return encoding.type() == ColumnType.UUID
        ? "toString(" + value + ")" + sign + "toString(" + operand + ")"
        : value + sign + operand;
  }

  /** Old versions cannot take a UUID or a decimal from a scalar subquery. */
  private String operand(Encoding encoding, Predicate predicate) {
    if (LITERAL_TYPES.contains(encoding.wireType())) {
      return Long.toString(((BigDecimal) predicate.operand()).longValueExact());
    }
    if (predicate.operand() instanceof UUID uuid) {
      return "toUUID('" + uuid + "')";
    }
    NumericDomain grid = encoding.grid();
    if (grid != null && encoding.wireType().startsWith("Decimal")) {
      String digits = ((BigDecimal) predicate.operand()).multiply(grid.step()).toPlainString();
      return "to" + encoding.wireType().replace("(", "('" + digits + "', ");
    }
    return table(encoding, predicate.operands());
  }

  /** Adds an external table, and returns the subquery that reads it. */
  private String table(Encoding encoding, List<Object> values) {
    String name = "_operands" + ++tables;
    String structure = Urls.encoded("value " + encoding.wireType() + ", padding UInt8");
    parameters.append("&" + name + "_format=RowBinary&" + name + "_structure=" + structure);
    String disposition = "form-data; name=\"" + name + "\"; filename=\"" + name + "\"";
    form.addRaw(
        ("--" + BOUNDARY + "\r\nContent-Disposition: " + disposition + "\r\n\r\n").getBytes(UTF_8));
    for (Object value : values) {
      write(encoding, value);
      // The server misses the end of a part whose last bytes look like the start of a boundary.
      form.addNumber(0, 1);
    }
    form.addRaw("\r\n".getBytes(UTF_8));
    return "(SELECT value FROM " + name + ")";
  }

  private void write(Encoding encoding, Object value) {
    if (value instanceof String string) {
      form.addText(string);
    } else if (value instanceof UUID uuid) {
      form.addNumber(uuid.getMostSignificantBits(), Long.BYTES);
      form.addNumber(uuid.getLeastSignificantBits(), Long.BYTES);
    } else if (value instanceof Double number) {
      boolean narrow = encoding.type() == ColumnType.FLOAT;
      form.addNumber(
          narrow ? Float.floatToIntBits(number.floatValue()) : Double.doubleToLongBits(number),
          encoding.width());
    } else if (encoding.width() <= Long.BYTES) {
      form.addNumber(((BigDecimal) value).longValue(), encoding.width());
    } else {
      BigInteger steps = ((BigDecimal) value).toBigInteger();
      for (int written = 0; written < encoding.width(); written += Long.BYTES) {
        form.addNumber(steps.shiftRight(Byte.SIZE * written).longValue(), Long.BYTES);
      }
    }
  }

  private static String top(Read.Top top, Function<String, ClickHouseColumn> columns) {
    StringJoiner order = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    for (int i = 0; i < top.columns().size(); i++) {
      ClickHouseColumn column = columns.apply(top.columns().get(i));
      if (column.list() || column.encoding().type() == ColumnType.UUID) {
        return "";
      }
      order.add(value(column) + (i == 0 && top.descending() ? " DESC" : " ASC") + " NULLS LAST");
    }
    return order + " LIMIT " + top.rows();
  }
}
