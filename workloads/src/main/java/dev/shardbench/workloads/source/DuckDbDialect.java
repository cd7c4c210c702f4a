package dev.shardbench.workloads.source;

import dev.shardbench.engine.source.NumericDomain;
import dev.shardbench.engine.source.Predicate;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Embedded DuckDB: keys travel as one list. */
final class DuckDbDialect implements Dialect {
  private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d+), ?(\\d+)\\)");

  private final Path file;
  private final int timeoutSeconds;
  private @Nullable DuckDBConnection database;

  DuckDbDialect(SourceAddress address) {
    file = Path.of(address.location());
    timeoutSeconds = JdbcSource.seconds(address.timeoutMillis());
  }

  @Override
  public synchronized Connection connect() throws SQLException {
    if (database == null) {
      database = DuckDb.openToRead(file, Runtime.getRuntime().availableProcessors());
    }
    return database.duplicate();
  }

  @Override
  public PreparedStatement prepare(Connection connection, String query) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(query);
    statement.setQueryTimeout(timeoutSeconds);
    return statement;
  }

  @Override
  public ResultSet execute(PreparedStatement statement) throws SQLException {
    return statement.executeQuery();
  }

  @Override
  public Binding bind(SqlColumn column, Predicate predicate) {
    return switch (column.type()) {
      case INTEGER -> new Binding(predicate, "BIGINT", "BIGINT");
      case DECIMAL -> new Binding(fitted(column, predicate), "VARCHAR", column.sqlType());
      case TIMESTAMP ->
          new Binding(
              asText(predicate, Object::toString),
              "VARCHAR",
              column.sqlType().endsWith("zone") ? "TIMESTAMPTZ" : "TIMESTAMP");
      case TEXT -> new Binding(predicate, "VARCHAR", "VARCHAR");
      case FLOAT, DOUBLE, UUID, BOOLEAN ->
          new Binding(asText(predicate, Object::toString), "VARCHAR", column.sqlType());
    };
  }

  private static Predicate asText(Predicate predicate, Function<Object, Object> text) {
    List<Object> texts = predicate.operands().stream().map(text).toList();
    return new Predicate(predicate.column(), predicate.operator(), texts);
  }

  /** A cast to the column's type would round an operand that has more places than it. */
  private static Predicate fitted(SqlColumn column, Predicate predicate) {
    Matcher decimal = DECIMAL.matcher(column.sqlType());
    NumericDomain grid =
        decimal.matches()
            ? NumericDomain.decimal(
                Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)))
            : switch (column.sqlType()) {
              case "ubigint" -> NumericDomain.unsigned(64, BigDecimal.ONE);
              case "uhugeint" -> NumericDomain.unsigned(128, BigDecimal.ONE);
              default -> NumericDomain.signed(128, BigDecimal.ONE);
            };
    return asText(
        grid.fit(predicate), steps -> ((BigDecimal) steps).multiply(grid.step()).toPlainString());
  }

  @Override
  public String among(String value, String array) {
    return value + " IN (SELECT unnest(" + array + "))";
  }

  @Override
  public String microseconds(String value) {
    return "epoch_us(" + value + ")";
  }

  @Override
  public String each(String list, String element, String expression) {
    return "[" + expression + " FOR " + element + " IN " + list + "]";
  }

  @Override
  public synchronized void close() throws SQLException {
    if (database != null) {
      database.close();
    }
  }
}
