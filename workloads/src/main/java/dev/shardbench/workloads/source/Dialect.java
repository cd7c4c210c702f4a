package dev.shardbench.workloads.source;

import dev.shardbench.engine.source.Predicate;
import dev.shardbench.engine.source.ReadCounters;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** What differs between the databases that are read through JDBC. */
sealed interface Dialect permits DuckDbDialect, PostgresDialect {
  /** Operands that are bound as {@code elementType}, and cast to {@code sqlType} in the query. */
  record Binding(Predicate predicate, String elementType, String sqlType) {}

  /** A new read-only connection. */
  Connection connect() throws SQLException;

  /** Prepares a query, which runs with the time zone UTC. */
  PreparedStatement prepare(Connection connection, String query) throws SQLException;

  ResultSet execute(PreparedStatement statement) throws SQLException;

  /** Ends a late call from another thread, unless the statement has a timeout of its own. */
  default void abort(Connection connection) throws SQLException {}

  /** A sentence to append to a failure's message, or nothing. */
  default String advice(SQLException failure) {
    return "";
  }

  /** Fits a predicate's operands to the column, as values that the driver binds. */
  Binding bind(SqlColumn column, Predicate predicate);

  /** The condition that {@code value} is in the bound array. */
  String among(String value, String array);

  /** A timestamp or date as microseconds since the epoch. */
  String microseconds(String value);

  /** The list of {@code expression} for each {@code element} of {@code list}, in order. */
  String each(String list, String element, String expression);

  /** Called after each row, to count the round trips that a cursor makes. */
  default void afterRow(long rowsRead, ReadCounters counters) {}

  default void close() throws SQLException {}
}
