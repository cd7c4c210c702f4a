package dev.shardbench.engine.join.local;

import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.source.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.LeafReader;

/**
 * Checks that every document is on the shard that its key routes to, once per segment and field.
 * The loader's declaration is not enough: a routing value of {@code "007"} for the number 7 hashes
 * differently, and a routing join would then lose hits.
 */
final class RoutingCheck {
  private record Key(LeafReader segment, String field) {}

  private final Map<Key, Boolean> known = new ConcurrentHashMap<>();

  boolean isRoutedByKey(JoinSide side) {
    return (side.type() == ColumnType.TEXT || side.type() == ColumnType.INTEGER)
        && side.columns().stream().allMatch(column -> ownsItsKeys(column, side));
  }

  private boolean ownsItsKeys(KeyColumn column, JoinSide side) {
    return known.computeIfAbsent(
        new Key(column.reader(), column.field().name()),
        unused -> column.slices().stream().allMatch(slice -> ownsItsKeys(slice, side)));
  }

  private static boolean ownsItsKeys(KeyColumn.Slice slice, JoinSide side) {
    Shard shard = slice.column().shard();
    if (shard.index().routing().shards() == 1) {
      return true;
    }
    KeySet keys = new SparseKeys();
    try {
      slice.scan(rows -> keys.add(rows.values(), rows.size()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return side.route(keys, shard.index().routing()).get(shard.number()).size() == keys.size();
  }
}
