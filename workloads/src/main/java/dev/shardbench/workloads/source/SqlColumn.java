package dev.shardbench.workloads.source;

import dev.shardbench.engine.source.ColumnType;
import java.util.Locale;

/**
 * A column of PostgreSQL or DuckDB. A type with no counterpart among ours is read as its text.
 *
 * @param sqlType the database's name for the type of one value, in lower case
 */
record SqlColumn(String name, String sqlType, ColumnType type, boolean list)
    implements SqlSource.Column {
  static SqlColumn of(String name, String typeName) {
    String type = typeName.toLowerCase(Locale.ROOT);
    boolean list = type.startsWith("_") || type.endsWith("[]");
    String element = type.replaceFirst("^_|\\[]$", "");
    return new SqlColumn(name, element, typeOf(element), list);
  }

  private static ColumnType typeOf(String sqlType) {
    return switch (sqlType.replaceFirst("\\([0-9, ]+\\)$", "")) {
      case "int2", "int4", "int8", "smallserial", "serial", "bigserial" -> ColumnType.INTEGER;
      case "tinyint", "smallint", "integer", "bigint" -> ColumnType.INTEGER;
      case "utinyint", "usmallint", "uinteger" -> ColumnType.INTEGER;
      case "numeric", "decimal", "ubigint", "hugeint", "uhugeint" -> ColumnType.DECIMAL;
      case "float4", "float" -> ColumnType.FLOAT;
      case "float8", "double" -> ColumnType.DOUBLE;
      case "uuid" -> ColumnType.UUID;
      case "bool", "boolean" -> ColumnType.BOOLEAN;
      case "date", "timestamp", "timestamptz", "timestamp with time zone" -> ColumnType.TIMESTAMP;
      case "timestamp_s", "timestamp_ms", "timestamp_ns" -> ColumnType.TIMESTAMP;
      default -> ColumnType.TEXT;
    };
  }
}
