package dev.shardbench.engine.join.local;

import dev.shardbench.engine.aggregation.column.ColumnCache;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.source.ColumnType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.lucene.index.LeafReaderContext;

/**
 * The key of the parents or of the children, over all their shards.
 *
 * @param columns the segments in which some document has the key
 */
record Side(List<Shard> shards, ColumnType type, List<KeyColumn> columns) {

  static Side of(List<Shard> shards, String key, String path, ColumnCache cache) {
    ColumnType type = typeOf(shards, key, path);
    List<KeyColumn> columns = new ArrayList<>();
    for (Shard shard : shards) {
      MappedField field = shard.mapping().field(key);
      for (LeafReaderContext leaf : shard.reader().leaves()) {
        if (field != null && leaf.reader().getFieldInfos().fieldInfo(key) != null) {
          columns.add(new KeyColumn(shard, leaf, field, cache));
        }
      }
    }
    return new Side(shards, type, columns);
  }

  /** The one type of a field in the indices that map it. At least one must, with doc values. */
  static ColumnType typeOf(List<Shard> shards, String name, String path) {
    ColumnType found = null;
    for (Shard shard : shards) {
      MappedField field = shard.mapping().field(name);
      if (field == null) {
        continue;
      }
      ColumnType type = Encodings.columnType(field.requireDocValues(path).type());
      if (found != null && found != type) {
        throw new InvalidInputException(
            path, "field [" + name + "] is both " + found + " and " + type + " in " + names(shards));
      }
      found = type;
    }
    if (found == null) {
      throw new InvalidInputException(
          path, "field [" + name + "] is not mapped in " + names(shards));
    }
    return found;
  }

  private static String names(List<Shard> shards) {
    return shards.stream()
        .map(shard -> shard.index().name())
        .distinct()
        .collect(Collectors.joining(", ", "[", "]"));
  }

  long documents() {
    return columns.stream().mapToLong(KeyColumn::documents).sum();
  }

  boolean isIndexed() {
    return columns.stream().allMatch(column -> column.field().indexed());
  }
}
