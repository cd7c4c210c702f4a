package dev.shardbench.engine.join.projection;

import dev.shardbench.engine.source.ColumnType;
import java.util.List;

/** The documents that a join's child query selects. */
public interface Children {
  /** The type of a field. Refuses one that cannot be read, as a mistake at {@code path}. */
  ColumnType type(String field, String path);

  /**
   * The children that hold any of the keys, each once.
   *
   * @param keys distinct values of the child key's type, at least one
   * @param fields all the fields that will be asked of the result
   */
  Documents withKeys(List<Object> keys, List<String> fields);
}
