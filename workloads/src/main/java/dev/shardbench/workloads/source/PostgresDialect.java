package dev.shardbench.workloads.source;

import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.SourceException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGConnection;

/** PostgreSQL: keys travel as one array, and rows come through a cursor. */
final class PostgresDialect implements Dialect {
  private static final int PAGE_ROWS = 50_000;

  /** The driver holds a whole page of rows, and the next while it is being read. */
  private static final long MAX_PAGE_BYTES = Runtime.getRuntime().maxMemory() / 8;

  /**
   * Local to the transaction, since a pooler may hand the connection to another client after it. A
   * generic plan searches the array of keys from end to end for every row.
   */
  private static final String SETTINGS =
      "SET LOCAL TIME ZONE 'UTC'; SET LOCAL plan_cache_mode = force_custom_plan; ";

  private final SourceAddress address;
  private final Properties properties = new Properties();

  PostgresDialect(SourceAddress address, @Nullable String password) {
    this.address = address;
    if (address.user() != null) {
      properties.setProperty("user", address.user());
    }
    try {
      properties.putAll(PostgresTls.properties(address.location(), address.authority()));
    } catch (IllegalArgumentException e) {
      throw new SourceException(address.name(), String.valueOf(e.getMessage()), e);
    }
    if (password != null) {
      properties.setProperty("password", password);
    }
    int seconds = JdbcSource.seconds(address.timeoutMillis());
    properties.setProperty("connectTimeout", Integer.toString(seconds));
    // Both are later than the deadline of a call, which first asks the server to stop its work.
    properties.setProperty("loginTimeout", Double.toString(address.timeoutMillis() / 1000.0 + 0.1));
    properties.setProperty("socketTimeout", Integer.toString(seconds + 1));
    properties.setProperty("maxResultBuffer", Long.toString(MAX_PAGE_BYTES));
    // Without this the driver sets its own parameters for the session, with SET.
    properties.setProperty("assumeMinServerVersion", "12");
    properties.setProperty("cancelSignalTimeout", "1");
    properties.setProperty("defaultRowFetchSize", Integer.toString(PAGE_ROWS));
    properties.setProperty("ApplicationName", "shardbench");
  }

  @Override
  public Connection connect() throws SQLException {
    Connection connection =
        new Driver().connect(PostgresTls.jdbcUrl(address.location()), properties);
    connection.setReadOnly(true);
    // The driver uses a cursor only inside a transaction.
    connection.setAutoCommit(false);
    return connection;
  }

  /** The settings travel in the same round trip as the query. */
  @Override
  public PreparedStatement prepare(Connection connection, String query) throws SQLException {
    return connection.prepareStatement(SETTINGS + query);
  }

  @Override
  public ResultSet execute(PreparedStatement statement) throws SQLException {
    boolean rows = statement.execute();
    while (!rows && statement.getUpdateCount() >= 0) {
      rows = statement.getMoreResults();
    }
    return statement.getResultSet();
  }

  @Override
  public void abort(Connection connection) throws SQLException {
    try {
      connection.unwrap(PGConnection.class).cancelQuery();
    } finally {
      connection.abort(Runnable::run);
    }
  }

  @Override
  public String advice(SQLException failure) {
    return PostgresTls.advice(failure);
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
        new Predicate(predicate.column(), predicate.operator(), operands), type, type);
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
  public void afterRow(long rowsRead, ReadCounters counters) {
    if (rowsRead % PAGE_ROWS == 0) {
      counters.beginRoundTrip(address.delayNanos());
    }
  }
}
