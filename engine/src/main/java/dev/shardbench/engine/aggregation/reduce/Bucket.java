package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import java.util.ArrayList;
import java.util.List;

/** A bucket, merged from the shards that returned it. Its sub-aggregations are not yet reduced. */
public final class Bucket {

  private static final int BUCKETS_PER_RESERVATION = 1 << 14;
  private static final long BYTES = 250;

  private final BucketKey key;
  private final List<ShardPartial> cells = new ArrayList<>(1);
  private long count;

  long error;

  public Bucket(BucketKey key) {
    this.key = key;
  }

  /** The bucket that has this code in every shard, with documents or without. */
  public static Bucket at(long code, List<ShardPartial> partials) {
    Bucket bucket = new Bucket(new BucketKey.Integral(code));
    for (ShardPartial partial : partials) {
      bucket.add(partial.buckets(), partial.buckets().find(partial.owner(), code));
    }
    return bucket;
  }

  /** Reserves memory in steps as a bucket collection grows. Small collections are not counted. */
  static void reserveMemory(int size, BucketCollector collector) {
    if (size % BUCKETS_PER_RESERVATION == 0) {
      collector.reserveBytes(BUCKETS_PER_RESERVATION * BYTES);
    }
  }

  public void add(BucketCollector collector, int cell) {
    cells.add(new ShardPartial(collector, cell));
    count += collector.count(cell);
  }

  public BucketKey key() {
    return key;
  }

  public long count() {
    return count;
  }

  /** A term's {@code doc_count_error_upper_bound}. */
  public long error() {
    return error;
  }

  public List<ShardPartial> child(int position) {
    List<ShardPartial> partials = new ArrayList<>(cells.size());
    for (ShardPartial cell : cells) {
      partials.add(new ShardPartial(cell.buckets().child(position), cell.owner()));
    }
    return partials;
  }
}
