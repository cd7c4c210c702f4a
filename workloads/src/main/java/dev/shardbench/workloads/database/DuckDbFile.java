package dev.shardbench.workloads.database;

import static dev.shardbench.workloads.source.TableName.doubleQuoted;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.engine.source.ColumnType;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.source.DuckDb;
import dev.shardbench.workloads.source.SourceAddress;
import dev.shardbench.workloads.source.TableName;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/**
 * A DuckDB database in a file, which the caller removes. It is open only while a table is loaded,
 * so that other processes can read it afterwards.
 *
 * @param enums the text columns to store as an ENUM, in each table that has them
 */
public record DuckDbFile(Path file, List<String> enums) implements Database {

  public DuckDbFile(Path file) {
    this(file, List.of());
  }

  @Override
  public Loaded load(String table, Dataset dataset, List<String> keyColumns) {
    TableRows rows = new TableRows(dataset);
    List<String> keys = rows.keys(keyColumns).stream().map(TableName::doubleQuoted).toList();
    TableName name = TableName.of(table);
    String quoted = name.sql(TableName::doubleQuoted);
    String columns = rows.sqlColumns(TableName::doubleQuoted, "timestamp");
    long before = file.toFile().length();
    long count;
    try (DuckDBConnection connection = DuckDb.openToWrite(file);
        Statement statement = connection.createStatement()) {
      if (name.schema() != null) {
        statement.execute("CREATE SCHEMA IF NOT EXISTS " + doubleQuoted(name.schema()));
      }
      statement.execute("CREATE TEMPORARY TABLE _unsorted" + columns);
      try (DuckDBAppender appender = connection.createAppender("temp", "main", "_unsorted")) {
        count = rows.forEach(row -> append(appender, rows.columns(), row));
      }
      for (TableColumn column : rows.columns()) {
        if (enums.contains(column.name()) && column.type() == ColumnType.TEXT && !column.list()) {
          storeAsEnum(doubleQuoted(column.name()), statement);
        }
      }
      String order = keys.isEmpty() ? "" : " ORDER BY " + keys.get(0);
      statement.execute("CREATE TABLE " + quoted + " AS FROM _unsorted" + order);
      for (String key : keys) {
        statement.execute(
            "CREATE INDEX \"" + UUID.randomUUID() + "\" ON " + quoted + " (" + key + ")");
      }
    } catch (SQLException e) {
      throw new ServerException("DuckDB cannot load [" + table + "]: " + e.getMessage(), e);
    }
    return new Loaded(count, file.toFile().length() - before);
  }

  @Override
  public SourceAddress address(String sourceName) {
    return SourceAddress.of(
        sourceName, SourceAddress.Kind.DUCKDB, file.toAbsolutePath().toString());
  }

  /** Known once a table is loaded. */
  @Override
  public String version() {
    try (DuckDbQueries queries = DuckDbQueries.open(file, 1)) {
      return queries.version();
    }
  }

  @Override
  public void close() {}

  /** Its members are in the order of their text, so that ORDER BY gives what it would for text. */
  private static void storeAsEnum(String column, Statement statement) throws SQLException {
    String type = doubleQuoted(UUID.randomUUID().toString());
    String values =
        "SELECT DISTINCT " + column + " FROM _unsorted WHERE " + column + " IS NOT NULL";
    statement.execute("CREATE TYPE " + type + " AS ENUM (" + values + " ORDER BY 1)");
    statement.execute("ALTER TABLE _unsorted ALTER " + column + " TYPE " + type);
  }

  private static void append(
      DuckDBAppender appender, List<TableColumn> columns, List<List<Object>> row)
      throws SQLException {
    appender.beginRow();
    for (int i = 0; i < columns.size(); i++) {
      List<Object> values = row.get(i);
      ColumnType type = columns.get(i).type();
      if (values.isEmpty()) {
        appender.appendNull();
      } else if (columns.get(i).list()) {
        appender.append(
            type == ColumnType.TIMESTAMP ? values.stream().map(DuckDbFile::time).toList() : values);
      } else {
        switch (type) {
          case INTEGER -> appender.append((Long) values.get(0));
          case FLOAT -> appender.append((Float) values.get(0));
          case DOUBLE -> appender.append((Double) values.get(0));
          case BOOLEAN -> appender.append((Boolean) values.get(0));
          case TIMESTAMP -> appender.appendEpochMicros((Long) values.get(0) * 1000);
          default -> appender.append((String) values.get(0));
        }
      }
    }
    appender.endRow();
  }

  private static LocalDateTime time(Object milliseconds) {
    return LocalDateTime.ofInstant(Instant.ofEpochMilli((Long) milliseconds), ZoneOffset.UTC);
  }
}
