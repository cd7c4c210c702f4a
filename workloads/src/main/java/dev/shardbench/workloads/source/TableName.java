package dev.shardbench.workloads.source;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A data path in a database: {@code table}, or {@code schema.table} split at the first dot. */
public record TableName(@Nullable String schema, String table) {
  public static TableName of(String path) {
    int dot = path.indexOf('.');
    return dot < 0
        ? new TableName(null, path)
        : new TableName(path.substring(0, dot), path.substring(dot + 1));
  }

  /** An identifier as standard SQL quotes it. */
  public static String doubleQuoted(String identifier) {
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  /** An identifier as ClickHouse quotes it. */
  public static String backQuoted(String identifier) {
    return '`' + identifier.replace("\\", "\\\\").replace("`", "\\`") + '`';
  }

  public String sql(UnaryOperator<String> quote) {
    return schema == null ? quote.apply(table) : quote.apply(schema) + "." + quote.apply(table);
  }
}
