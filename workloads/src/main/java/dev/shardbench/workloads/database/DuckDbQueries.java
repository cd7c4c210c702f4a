package dev.shardbench.workloads.database;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.source.DuckDb;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/**
 * Runs a user's SQL against a DuckDB file, which it can only read. Each statement is prepared once.
 * For one thread; every failure is a {@link SourceException}.
 */
public final class DuckDbQueries implements AutoCloseable {
  private static final JsonFactory JSON = new JsonFactory();

  private interface Cell {
    void write(ResultSet rows, JsonGenerator json) throws SQLException, IOException;
  }

  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  private DuckDbQueries(Connection connection) {
    this.connection = connection;
  }

  public static DuckDbQueries open(Path file, int threads) {
    try {
      return new DuckDbQueries(DuckDb.openToRead(file, threads));
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /** Such as {@code DuckDB v2.0.0}. */
  public String version() {
    try {
      return "DuckDB " + connection.getMetaData().getDatabaseProductVersion();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  /**
   * Returns {@code {"columns": [names], "rows": [[...]]}}, with timestamps and dates as epoch
   * milliseconds.
   *
   * @param values one for each {@code ?}; an array is bound as a list
   * @param timeout rounded up to whole seconds
   */
  public byte[] run(String sql, List<JsonNode> values, Duration timeout) {
    ByteArrayBuilder bytes = new ByteArrayBuilder();
    try {
      PreparedStatement statement = statements.get(sql);
      if (statement == null || statement.isClosed()) {
        statement = connection.prepareStatement(sql);
        statements.put(sql, statement);
      }
      for (int i = 0; i < values.size(); i++) {
        JsonNode value = values.get(i);
        statement.setObject(i + 1, value.isArray() ? list(value) : scalar(value));
      }
      statement.setQueryTimeout(
          (int) Math.min(Integer.MAX_VALUE, timeout.plusMillis(999).toSeconds()));
      try (ResultSet rows = statement.executeQuery();
          JsonGenerator json = JSON.createGenerator(bytes)) {
        write(rows, json);
      }
    } catch (SQLException e) {
      throw failure(e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private static @Nullable Object scalar(JsonNode value) throws SQLException {
    if (value.isContainerNode()) {
      throw new SQLException("cannot bind " + value + ": a value is a scalar or a list of scalars");
    }
    if (value.isNumber()) {
      return value.isIntegralNumber() ? value.numberValue() : (Object) value.doubleValue();
    }
    return value.isBoolean() ? (Object) value.booleanValue() : value.textValue();
  }

  private Array list(JsonNode values) throws SQLException {
    Object[] elements = new Object[values.size()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = scalar(values.get(i));
    }
    List<JsonNode> present = values.valueStream().filter(value -> !value.isNull()).toList();
    String type = "VARCHAR";
    if (!present.isEmpty() && present.stream().allMatch(JsonNode::isNumber)) {
      type = present.stream().allMatch(JsonNode::isIntegralNumber) ? "BIGINT" : "DOUBLE";
    } else if (!present.isEmpty() && present.stream().allMatch(JsonNode::isBoolean)) {
      type = "BOOLEAN";
    }
    return connection.createArrayOf(type, elements);
  }

  private static void write(ResultSet rows, JsonGenerator json) throws SQLException, IOException {
    ResultSetMetaData shape = rows.getMetaData();
    Cell[] cells = new Cell[shape.getColumnCount()];
    json.writeStartObject();
    json.writeArrayFieldStart("columns");
    for (int i = 0; i < cells.length; i++) {
      json.writeString(shape.getColumnLabel(i + 1));
      cells[i] = cell(i + 1, shape.getColumnTypeName(i + 1));
    }
    json.writeEndArray();
    json.writeArrayFieldStart("rows");
    while (rows.next()) {
      json.writeStartArray();
      for (Cell cell : cells) {
        cell.write(rows, json);
      }
      json.writeEndArray();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  /** The common types are read without boxing. */
  private static Cell cell(int column, String type) {
    return switch (type) {
      case "VARCHAR" -> (rows, json) -> json.writeString(rows.getString(column));
      case "BIGINT", "INTEGER" ->
          (rows, json) -> {
            long value = rows.getLong(column);
            if (rows.wasNull()) {
              json.writeNull();
            } else {
              json.writeNumber(value);
            }
          };
      case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" ->
          (rows, json) -> writeValue(rows.getObject(column, LocalDateTime.class), json);
      default -> (rows, json) -> writeValue(rows.getObject(column), json);
    };
  }

  private static void writeValue(@Nullable Object value, JsonGenerator json)
      throws SQLException, IOException {
    if (value instanceof Float narrow) {
      json.writeNumber(narrow.doubleValue());
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      json.writeObject(value);
    } else if (value instanceof LocalDateTime time) {
      json.writeNumber(time.toInstant(ZoneOffset.UTC).toEpochMilli());
    } else if (value instanceof OffsetDateTime time) {
      json.writeNumber(time.toInstant().toEpochMilli());
    } else if (value instanceof LocalDate date) {
      writeValue(date.atStartOfDay(), json);
    } else if (value instanceof Timestamp time) {
      writeValue(time.toLocalDateTime(), json);
    } else if (value instanceof Array list) {
      json.writeStartArray();
      for (Object element : (Object[]) list.getArray()) {
        writeValue(element, json);
      }
      json.writeEndArray();
    } else if (value instanceof DuckDBStruct struct) {
      writeValue(struct.getMap(), json);
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(String.valueOf(entry.getKey()));
        writeValue(entry.getValue(), json);
      }
      json.writeEndObject();
    } else {
      json.writeString(value.toString());
    }
  }

  private static SourceException failure(SQLException cause) {
    return new SourceException("DuckDB", String.valueOf(cause.getMessage()), cause);
  }
}
