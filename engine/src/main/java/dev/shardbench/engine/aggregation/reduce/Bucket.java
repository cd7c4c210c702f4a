package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import java.util.ArrayList;
import java.util.List;

/** A bucket, merged from the shards that returned it. Its sub-aggregations are not yet reduced. */
final class Bucket {
  private record Cell(BucketCollector collector, int number) {}

  private static final int BUCKETS_PER_RESERVATION = 1 << 14;
  private static final long BYTES = 250;

  private final BucketKey key;
  private final List<Cell> cells = new ArrayList<>(1);
  private long count;

  /** How far the count of a term may fall short. */
  long error;

  Bucket(BucketKey key) {
    this.key = key;
  }

  /** The bucket that has this code in every shard, with documents or without. */
  static Bucket at(long code, List<ShardPartial> partials) {
    Bucket bucket = new Bucket(new BucketKey.Integral(code));
    for (ShardPartial partial : partials) {
      bucket.add(partial.buckets(), partial.buckets().find(partial.owner(), code));
    }
    return bucket;
  }

  /**
   * Called as a collection of buckets grows to each size. Small ones are soon garbage, and free.
   */
  static void reserveMemory(int size, BucketCollector collector) {
    if (size % BUCKETS_PER_RESERVATION == 0) {
      collector.reserveBytes(BUCKETS_PER_RESERVATION * BYTES);
    }
  }

  void add(BucketCollector collector, int cell) {
    cells.add(new Cell(collector, cell));
    count += collector.count(cell);
  }

  BucketKey key() {
    return key;
  }

  long count() {
    return count;
  }

  List<ShardPartial> child(int position) {
    List<ShardPartial> partials = new ArrayList<>(cells.size());
    for (Cell cell : cells) {
      partials.add(new ShardPartial(cell.collector().child(position), cell.number()));
    }
    return partials;
  }
}
