package dev.shardbench.engine.source;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A table's readable columns, in its own order. A search index has {@link #ID} among them. */
public record TableSchema(String name, Map<String, ColumnType> columns) {
  /** The column that holds a document's id, as text. */
  public static final String ID = "_id";

  public TableSchema {
    columns = Collections.unmodifiableMap(new LinkedHashMap<>(columns));
  }

  /** The type of a column that the caller knows to exist. */
  public ColumnType type(String column) {
    ColumnType type = columns.get(column);
    if (type == null) {
      throw new IllegalArgumentException("[" + name + "] has no column [" + column + "]");
    }
    return type;
  }
}
