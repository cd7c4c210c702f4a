package dev.shardbench.workloads.source;

import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.source.BatchWriter;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.http.Deadline;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Function;
import java.util.regex.Pattern;

/** PostgreSQL or DuckDB, with a connection for each call in progress. */
final class JdbcSource extends SqlSource<SqlColumn> {
  /** The SQL states of a connection that is broken, or that the server has ended. */
  private static final Pattern DISCONNECTED = Pattern.compile("08...|57P0.");

  private static final long MAX_TIMEOUT_SECONDS = 1_000_000;

  private interface Step<T> {
    void accept(T value) throws SQLException;
  }

  private final Dialect dialect;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

  JdbcSource(SourceAddress address, Dialect dialect) {
    super(address);
    this.dialect = dialect;
  }

  /** JDBC counts timeouts in whole seconds. */
  static int seconds(long milliseconds) {
    return (int) Math.min(MAX_TIMEOUT_SECONDS, (milliseconds + 999) / 1000);
  }

  @Override
  void select(
      Read read, Function<String, SqlColumn> table, ReadCounters counters, BatchWriter writer) {
    SqlSelect select = new SqlSelect(dialect, read, table);
    SqlColumn[] columns = read.columns().stream().map(table).toArray(SqlColumn[]::new);
    counters.beginRoundTrip(address.delayNanos());
    query(
        read.table(),
        select.text(),
        select::bind,
        rows -> {
          long bytes = 0;
          for (long count = 1; rows.next(); count++) {
            for (int i = 0; i < columns.length; i++) {
              bytes += copy(rows, i, columns[i], writer);
            }
            writer.endRow();
            dialect.afterRow(count, counters);
          }
          counters.addBytes(bytes);
        });
  }

  /** Copies one cell, and returns its size. */
  private static int copy(ResultSet rows, int position, SqlColumn column, BatchWriter writer)
      throws SQLException {
    ColumnType type = column.type();
    if (column.list()) {
      Array array = rows.getArray(position + 1);
      int bytes = 0;
      for (Object value : array == null ? new Object[0] : (Object[]) array.getArray()) {
        bytes += value == null ? 0 : add(value, position, column, writer);
      }
      return bytes;
    }
    if (type == ColumnType.INTEGER || type == ColumnType.TIMESTAMP) {
      long value = rows.getLong(position + 1);
      if (rows.wasNull()) {
        return 0;
      }
      writer.addLong(position, value);
      return Long.BYTES;
    }
    Object value =
        type == ColumnType.TEXT ? rows.getString(position + 1) : rows.getObject(position + 1);
    return value == null ? 0 : add(value, position, column, writer);
  }

  private static int add(Object value, int position, SqlColumn column, BatchWriter writer)
      throws SQLException {
    if (value instanceof Object[]
        || (column.type() == ColumnType.DECIMAL && value instanceof Double)) {
      throw new SQLException(
          "[" + column.name() + "] holds a nested array, or a decimal that is not finite");
    }
    if (column.type() == ColumnType.TIMESTAMP) {
      writer.addLong(position, (Long) value);
    } else {
      writer.add(position, value instanceof BigInteger whole ? new BigDecimal(whole) : value);
    }
    return value instanceof String text ? text.length() : Long.BYTES;
  }

  @Override
  Map<String, SqlColumn> lookUp(String table) {
    Map<String, SqlColumn> columns = new LinkedHashMap<>();
    query(
        table,
        "SELECT * FROM " + TableName.of(table).sql(TableName::doubleQuoted) + " LIMIT 0",
        statement -> {},
        none -> {
          ResultSetMetaData shape = none.getMetaData();
          for (int i = 1; i <= shape.getColumnCount(); i++) {
            String name = shape.getColumnLabel(i);
            columns.put(name, SqlColumn.of(name, shape.getColumnTypeName(i)));
          }
        });
    return columns;
  }

  private void query(String table, String sql, Step<PreparedStatement> bind, Step<ResultSet> read) {
    Deadline deadline = new Deadline().start(Duration.ofMillis(address.timeoutMillis()));
    try (deadline) {
      Connection polled = idle.poll();
      if (polled == null || !tryQuery(polled, true, sql, bind, read, deadline)) {
        tryQuery(dialect.connect(), false, sql, bind, read, deadline);
      }
    } catch (SQLException e) {
      if (isPageTooLarge(e)) {
        String page = "source [" + name() + "]: a page of rows of [" + table + "]";
        String advice = "select fewer rows or columns, or " + HeapBudget.RAISE_HEAP;
        throw new LimitExceededException(
            page + " takes more than an eighth of the heap; " + advice);
      }
      boolean late = deadline.hasExpired() || e instanceof SQLTimeoutException;
      String reason =
          late
              ? "no answer within " + address.timeoutMillis() + " ms"
              : firstLine(e) + dialect.advice(e);
      throw new SourceException(name(), "cannot read [" + table + "]: " + reason, e);
    }
  }

  /** Returns false, having read no row, if the connection was closed while it was idle. */
  private boolean tryQuery(
      Connection connection,
      boolean wasIdle,
      String sql,
      Step<PreparedStatement> bind,
      Step<ResultSet> read,
      Deadline deadline)
      throws SQLException {
    deadline.onExpiry(() -> dialect.abort(connection));
    boolean answered = false;
    try {
      try (PreparedStatement statement = dialect.prepare(connection, sql)) {
        bind.accept(statement);
        try (ResultSet rows = dialect.execute(statement)) {
          answered = true;
          read.accept(rows);
        }
      }
      if (!connection.getAutoCommit()) {
        connection.rollback();
      }
      if (!deadline.stop()) {
        throw new SQLTimeoutException();
      }
      idle.push(connection);
      return true;
    } catch (SQLException | RuntimeException e) {
      connection.close();
      if (wasIdle && !answered && !deadline.hasExpired() && isDisconnected(e)) {
        return false;
      }
      throw e;
    }
  }

  private static boolean isDisconnected(Exception failure) {
    return failure instanceof SQLException sql
        && DISCONNECTED.matcher(String.valueOf(sql.getSQLState())).matches()
        && !isPageTooLarge(sql);
  }

  /** PostgreSQL's driver gives this failure no state of its own. */
  private static boolean isPageTooLarge(SQLException failure) {
    return firstLine(failure).contains("maxResultBuffer");
  }

  private static String firstLine(SQLException failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }

  @Override
  public void close() {
    try {
      for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
        connection.close();
      }
      dialect.close();
    } catch (SQLException e) {
      throw new SourceException(name(), "cannot be closed: " + firstLine(e), e);
    }
  }
}
