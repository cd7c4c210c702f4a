package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.bucketing.Key;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import java.util.ArrayList;
import java.util.List;

/** A bucket, merged from the shards that returned it. Its sub-aggregations are not yet reduced. */
final class Bucket {
  private record Cell(BucketCollector collector, int number) {}

  private static final int COUNT_PER_CLAIM = 1 << 14;
  private static final long BYTES = 250;

  private final Key key;
  private final List<Cell> cells = new ArrayList<>(1);
  private long count;

  /** How far the count of a term may fall short. */
  long error;

  Bucket(Key key) {
    this.key = key;
  }

  /** The bucket that has this code in every shard, with documents or without. */
  static Bucket at(long code, List<Share> shares) {
    Bucket bucket = new Bucket(new Key.Whole(code));
    for (Share share : shares) {
      bucket.add(share.buckets(), share.buckets().find(share.owner(), code));
    }
    return bucket;
  }

  /**
   * Called as a collection of buckets grows to each size. Small ones are soon garbage, and free.
   */
  static void claimMemory(int size, BucketCollector collector) {
    if (size % COUNT_PER_CLAIM == 0) {
      collector.claim(COUNT_PER_CLAIM * BYTES);
    }
  }

  void add(BucketCollector collector, int cell) {
    cells.add(new Cell(collector, cell));
    count += collector.count(cell);
  }

  Key key() {
    return key;
  }

  long count() {
    return count;
  }

  List<Share> child(int position) {
    List<Share> shares = new ArrayList<>(cells.size());
    for (Cell cell : cells) {
      shares.add(new Share(cell.collector().child(position), cell.number()));
    }
    return shares;
  }
}
