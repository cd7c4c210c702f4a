package dev.shardbench.engine.aggregation.types;

import static java.util.Objects.requireNonNull;

import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.reduce.Bucket;
import dev.shardbench.engine.aggregation.reduce.ShardPartial;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.Scalar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Walks the nested buckets of a {@code composite} in order, across the shards, until its page is
 * full.
 */
final class CompositePage {
  /**
   * @param key each source's value as it is shown; empty for a missing bucket
   * @param firstChild the position of the first sub-aggregation among the bucket's children
   */
  record Entry(List<Optional<Object>> key, Bucket bucket, int firstChild) {}

  private final CompositeAggregation composite;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Optional<Object>> key = new ArrayList<>();

  CompositePage(CompositeAggregation composite, ShardPartials partials) throws IOException {
    this.composite = composite;
    walk(partials.all(), !composite.after().isEmpty());
  }

  List<Entry> entries() {
    return entries;
  }

  /**
   * Adds the buckets of the next source. {@code bounded} says that the key so far equals {@code
   * after}.
   */
  private void walk(List<ShardPartial> level, boolean bounded) throws IOException {
    CompositeSource source = composite.sources().get(key.size());
    JsonValue after = bounded ? composite.after().get(key.size()) : null;
    boolean afterMissing = after != null && after.node().isNull();
    if (source.missing() == CompositeSource.Missing.LEFT_OUT) {
      walkKeys(source, level, after == null ? null : after.scalar());
      return;
    }
    boolean first = source.missing() == CompositeSource.Missing.FIRST;
    if (first && (after == null || afterMissing)) {
      enter(Optional.empty(), Bucket.at(1, level), 1, afterMissing);
    }
    if (first || !afterMissing) {
      walkKeys(
          source,
          Bucket.at(0, level).child(0),
          after == null || afterMissing ? null : after.scalar());
    }
    if (!first) {
      enter(Optional.empty(), Bucket.at(1, level), 1, afterMissing);
    }
  }

  private void walkKeys(CompositeSource source, List<ShardPartial> level, @Nullable Scalar after)
      throws IOException {
    BoundField field =
        level.stream()
            .map(partial -> requireNonNull(partial.collector().plan().field()))
            .max(Comparator.comparing(BoundField::isMapped))
            .orElseThrow();
    BucketKey start = after == null || !field.isMapped() ? null : source.key(after, field);
    Comparator<BucketKey> order =
        source.descending() ? Comparator.reverseOrder() : Comparator.naturalOrder();
    PriorityQueue<Cursor> shards =
        new PriorityQueue<>(Comparator.comparing(cursor -> cursor.key, order));
    for (ShardPartial partial : level) {
      Cursor cursor = new Cursor(partial, source.descending());
      if (cursor.moveTo(start == null ? 0 : cursor.countBefore(start, order))) {
        shards.add(cursor);
      }
    }
    while (!shards.isEmpty() && entries.size() < composite.size()) {
      Bucket bucket = new Bucket(shards.element().key);
      while (!shards.isEmpty() && shards.element().key.compareTo(bucket.key()) == 0) {
        Cursor cursor = shards.remove();
        cursor.addTo(bucket);
        if (cursor.moveTo(cursor.position + 1)) {
          shards.add(cursor);
        }
      }
      enter(
          Optional.of(source.format(field).shown(bucket.key())),
          bucket,
          0,
          start != null && start.compareTo(bucket.key()) == 0);
    }
  }

  private void enter(Optional<Object> value, Bucket bucket, int firstChild, boolean bounded)
      throws IOException {
    if (bucket.count() == 0 || entries.size() == composite.size()) {
      return;
    }
    key.add(value);
    if (key.size() < composite.sources().size()) {
      walk(bucket.child(firstChild), bounded);
    } else if (!bounded) {
      entries.add(new Entry(List.copyOf(key), bucket, firstChild));
    }
    key.remove(key.size() - 1);
  }

  /** One shard's buckets in order. It looks up only the keys that it comes to. */
  private static final class Cursor {
    private final ShardPartial partial;
    private final long[] codes;
    private final boolean descending;
    private int position;
    private BucketKey key = new BucketKey.Integral(0);

    Cursor(ShardPartial partial, boolean descending) throws IOException {
      this.partial = partial;
      this.descending = descending;
      codes = partial.buckets().sortedCodes(partial.owner()).toArray();
    }

    /** Returns false past the end. */
    boolean moveTo(int target) throws IOException {
      position = target;
      if (target < codes.length) {
        key = partial.buckets().bucketing().key(code());
      }
      return target < codes.length;
    }

    int countBefore(BucketKey start, Comparator<BucketKey> order) throws IOException {
      int low = 0;
      int high = codes.length;
      while (low < high && moveTo((low + high) >>> 1)) {
        if (order.compare(key, start) < 0) {
          low = position + 1;
        } else {
          high = position;
        }
      }
      return low;
    }

    void addTo(Bucket bucket) {
      bucket.add(partial.buckets(), partial.buckets().find(partial.owner(), code()));
    }

    private long code() {
      return codes[descending ? codes.length - 1 - position : position];
    }
  }
}
