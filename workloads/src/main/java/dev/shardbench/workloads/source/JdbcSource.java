package dev.shardbench.workloads.source;

import dev.shardbench.engine.source.Batch;
import dev.shardbench.engine.source.BatchWriter;
import dev.shardbench.engine.source.Calls;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.engine.source.Table;
import dev.shardbench.engine.source.Traffic;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.SocketTimeoutException;
import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;

/** PostgreSQL or DuckDB, with a connection for each call in progress. */
final class JdbcSource implements Source {
  private static final String QUERY_CANCELED = "57014";
  private static final long LONGEST_SECONDS = 1_000_000;

  private interface Query {
    void run(PreparedStatement statement) throws SQLException;
  }

  private final SourceAddress address;
  private final Dialect dialect;
  private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
  private final Map<String, Map<String, SqlColumn>> tables = new ConcurrentHashMap<>();

  JdbcSource(SourceAddress address, Dialect dialect) {
    this.address = address;
    this.dialect = dialect;
  }

  /** JDBC counts timeouts in whole seconds. */
  static int seconds(long milliseconds) {
    return (int) Math.min(LONGEST_SECONDS, (milliseconds + 999) / 1000);
  }

  @Override
  public String name() {
    return address.name();
  }

  @Override
  public Table describe(String table) {
    Map<String, ColumnType> types = new LinkedHashMap<>();
    columns(table).forEach((name, column) -> types.put(name, column.type()));
    return new Table(table, types);
  }

  @Override
  public void read(Read read, Traffic traffic, Consumer<Batch> batches) {
    Calls.make(read, Set.of(), traffic, batches, (call, rows) -> call(call, traffic, rows));
  }

  private void call(Read read, Traffic traffic, Consumer<Batch> batches) {
    Map<String, SqlColumn> table = columns(read.table());
    SqlSelect select =
        new SqlSelect(dialect, read, name -> Objects.requireNonNull(table.get(name), name));
    SqlColumn[] columns = read.columns().stream().map(table::get).toArray(SqlColumn[]::new);
    List<ColumnType> types = Arrays.stream(columns).map(SqlColumn::type).toList();
    BatchWriter writer = new BatchWriter(types, traffic, batches);
    traffic.beginRoundTrip(address.delayNanos());
    query(
        read.table(),
        select.text(),
        statement -> {
          select.bind(statement);
          try (ResultSet rows = statement.executeQuery()) {
            long bytes = 0;
            for (long count = 1; rows.next(); count++) {
              for (int i = 0; i < columns.length; i++) {
                bytes += copy(rows, i, columns[i], writer);
              }
              writer.endRow();
              dialect.afterRow(count, traffic);
            }
            traffic.addBytes(bytes);
          }
        });
    writer.flush();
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

  private Map<String, SqlColumn> columns(String table) {
    return tables.computeIfAbsent(table, this::lookUp);
  }

  private Map<String, SqlColumn> lookUp(String table) {
    Map<String, SqlColumn> columns = new LinkedHashMap<>();
    query(
        table,
        "SELECT * FROM " + TableName.of(table).sql(TableName::doubleQuoted) + " LIMIT 0",
        statement -> {
          try (ResultSet none = statement.executeQuery()) {
            ResultSetMetaData shape = none.getMetaData();
            for (int i = 1; i <= shape.getColumnCount(); i++) {
              String name = shape.getColumnLabel(i);
              columns.put(name, SqlColumn.of(name, shape.getColumnTypeName(i)));
            }
          }
        });
    return columns;
  }

  private void query(String table, String sql, Query query) {
    try {
      Connection polled = idle.poll();
      Connection connection = polled == null ? dialect.connect() : polled;
      try {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
          statement.setQueryTimeout(seconds(address.timeoutMillis()));
          query.run(statement);
        }
        if (!connection.getAutoCommit()) {
          connection.rollback();
        }
        idle.push(connection);
      } catch (SQLException | RuntimeException e) {
        connection.close();
        throw e;
      }
    } catch (SQLException e) {
      throw new SourceException(name(), "cannot read [" + table + "]: " + reason(e), e);
    }
  }

  private String reason(SQLException failure) {
    String message = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    boolean late =
        failure.getCause() instanceof SocketTimeoutException
            || failure instanceof SQLTimeoutException
            || QUERY_CANCELED.equals(failure.getSQLState());
    return late ? "no answer within " + seconds(address.timeoutMillis()) + " s" : message;
  }

  @Override
  public void close() {
    try {
      for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
        connection.close();
      }
      dialect.close();
    } catch (SQLException e) {
      throw new SourceException(name(), "cannot be closed: " + reason(e), e);
    }
  }
}
