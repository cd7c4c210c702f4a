package dev.shardbench.workloads.source;

import static dev.shardbench.workloads.source.TableName.doubleQuoted;

import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Predicate.Operator;
import dev.shardbench.engine.source.Read;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** One call to PostgreSQL or DuckDB. Its text holds quoted identifiers, and no value. */
final class SqlSelect {
  private static final String ELEMENT = "element";

  private final Dialect dialect;
  private final List<Dialect.Binding> bindings = new ArrayList<>();
  private final String text;

  SqlSelect(Dialect dialect, Read read, Function<String, SqlColumn> columns) {
    this.dialect = dialect;
    StringJoiner selected = new StringJoiner(", ").setEmptyValue("1");
    read.columns().forEach(name -> selected.add(selected(columns.apply(name))));
    StringJoiner conditions = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    for (Predicate predicate : read.predicates()) {
      conditions.add(condition(columns.apply(predicate.column()), predicate));
    }
    String table = TableName.of(read.table()).sql(TableName::doubleQuoted);
    String top = read.top() == null ? "" : top(read.top(), columns);
    text = "SELECT " + selected + " FROM " + table + " AS t" + conditions + top;
  }

  String text() {
    return text;
  }

  void bind(PreparedStatement statement) throws SQLException {
    for (int i = 0; i < bindings.size(); i++) {
      Dialect.Binding binding = bindings.get(i);
      List<Object> operands = binding.predicate().operands();
      if (operands.size() == 1) {
        statement.setObject(i + 1, operands.get(0));
      } else {
        Object[] array =
            operands.get(0) instanceof Long
                ? operands.toArray(Long[]::new)
                : operands.toArray(String[]::new);
        statement.setArray(
            i + 1, statement.getConnection().createArrayOf(binding.elementType(), array));
      }
    }
  }

  private String selected(SqlColumn column) {
    String value = value(column, column.list() ? ELEMENT : reference(column));
    String read = column.type() == ColumnType.TIMESTAMP ? dialect.microseconds(value) : value;
    if (!column.list()) {
      return read;
    }
    return read.equals(ELEMENT)
        ? reference(column)
        : dialect.each(reference(column), ELEMENT, read);
  }

  private String condition(SqlColumn column, Predicate given) {
    Operator asked = given.operator() == Operator.EQ ? Operator.IN : given.operator();
    Dialect.Binding binding =
        dialect.bind(column, new Predicate(given.column(), asked, given.operands()));
    int count = binding.predicate().operands().size();
    if (count == 0) {
      return "false";
    }
    bindings.add(binding);
    String value = value(column, column.list() ? "u." + ELEMENT : reference(column));
    String operand = "CAST(? AS " + binding.sqlType() + (count == 1 ? ")" : "[])");
    String test =
        switch (binding.predicate().operator()) {
          case EQ, IN -> count == 1 ? value + " = " + operand : dialect.among(value, operand);
          case NE -> value + " <> " + operand;
          case GT -> ordered(column, value) + " > " + operand;
          case GTE -> ordered(column, value) + " >= " + operand;
          case LT -> ordered(column, value) + " < " + operand;
          case LTE -> ordered(column, value) + " <= " + operand;
          case INCLUDES -> "strpos(" + value + ", " + operand + ") > 0";
        };
    if (!column.list()) {
      return test;
    }
    String elements = "unnest(" + reference(column) + ") AS u(" + ELEMENT + ")";
    return "EXISTS (SELECT 1 FROM " + elements + " WHERE " + test + ")";
  }

  private static String top(Read.Top top, Function<String, SqlColumn> columns) {
    StringJoiner order = new StringJoiner(", ", " ORDER BY ", "").setEmptyValue("");
    for (int i = 0; i < top.columns().size(); i++) {
      SqlColumn column = columns.apply(top.columns().get(i));
      if (column.list()) {
        return "";
      }
      String direction = i == 0 && top.descending() ? " DESC" : " ASC";
      order.add(ordered(column, value(column, reference(column))) + direction + " NULLS LAST");
    }
    return order + " LIMIT " + top.rows();
  }

  /** A stored value as one of our types. */
  private static String value(SqlColumn column, String stored) {
    if (column.sqlType().equals("timestamp_ns")) {
      return "CAST(" + stored + " AS timestamp)";
    }
    boolean isText = column.sqlType().equals("text") || column.sqlType().equals("varchar");
    return column.type() == ColumnType.TEXT && !isText ? "CAST(" + stored + " AS text)" : stored;
  }

  private static String ordered(SqlColumn column, String value) {
    return column.type() == ColumnType.TEXT ? value + " COLLATE \"C\"" : value;
  }

  private static String reference(SqlColumn column) {
    return "t." + doubleQuoted(column.name());
  }
}
