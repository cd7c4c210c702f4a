package dev.shardbench.workloads.source;

import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.Traffic;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** PostgreSQL: keys travel as one array, and rows come through a cursor. */
final class PostgresDialect implements Dialect {
  private static final int PAGE_ROWS = 50_000;

  private final SourceAddress address;
  private final Properties properties = new Properties();

  PostgresDialect(SourceAddress address, @Nullable String password) {
    this.address = address;
    if (address.user() != null) {
      properties.setProperty("user", address.user());
    }
    if (address.authority() != null) {
      properties.setProperty("sslmode", "verify-full");
      properties.setProperty("sslrootcert", address.authority().toString());
    }
    if (password != null) {
      properties.setProperty("password", password);
    }
    String seconds = Integer.toString(JdbcSource.seconds(address.timeoutMillis()));
    properties.setProperty("connectTimeout", seconds);
    properties.setProperty("socketTimeout", seconds);
    properties.setProperty("cancelSignalTimeout", "1");
    properties.setProperty("defaultRowFetchSize", Integer.toString(PAGE_ROWS));
    properties.setProperty("ApplicationName", "shardbench");
  }

  @Override
  public Connection connect() throws SQLException {
    String url = address.location().replaceFirst("^(jdbc:)?postgres(ql)?:", "jdbc:postgresql:");
    Connection connection = new Driver().connect(url, properties);
    try (Statement statement = connection.createStatement()) {
      // A generic plan searches the array of keys from end to end for every row.
      statement.execute("SET TIME ZONE 'UTC'; SET plan_cache_mode = force_custom_plan");
      connection.setReadOnly(true);
      // The driver uses a cursor only inside a transaction.
      connection.setAutoCommit(false);
      // Later than the statement's own timeout, so that a live server first stops its work.
      connection.setNetworkTimeout(
          ForkJoinPool.commonPool(), 1000 * (JdbcSource.seconds(address.timeoutMillis()) + 1));
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public Binding bind(SqlColumn column, Predicate predicate) {
    String type =
        switch (column.type()) {
          case INTEGER -> "int8";
          case TEXT -> "text";
          case TIMESTAMP -> column.sqlType().equals("timestamptz") ? "timestamptz" : "timestamp";
          default -> column.sqlType();
        };
    boolean equality = predicate.operator() == Predicate.Operator.IN;
    List<Object> operands =
        predicate.operands().stream()
            // No stored text holds a zero character, and the server refuses to be sent one.
            .filter(operand -> !(equality && operand instanceof String text && text.contains("\0")))
            .map(operand -> column.type() == ColumnType.INTEGER ? operand : text(operand))
            .toList();
    return new Binding(
        new Predicate(predicate.column(), predicate.operator(), operands),
        type,
        "CAST(? AS " + type + (operands.size() == 1 ? ")" : "[])"));
  }

  private static String text(Object operand) {
    return operand instanceof BigDecimal decimal ? decimal.toPlainString() : operand.toString();
  }

  @Override
  public String among(String value, String array) {
    return value + " = ANY(" + array + ")";
  }

  @Override
  public String microseconds(String value) {
    return "CAST(extract(epoch FROM " + value + ") * 1000000 AS int8)";
  }

  @Override
  public String each(String list, String element, String expression) {
    return "ARRAY(SELECT " + expression + " FROM unnest(" + list + ") AS each(" + element + "))";
  }

  @Override
  public void afterRow(long rowsRead, Traffic traffic) {
    if (rowsRead % PAGE_ROWS == 0) {
      traffic.beginRoundTrip(address.delayNanos());
    }
  }

  @Override
  public void close() {}
}
