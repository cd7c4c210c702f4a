package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.request.Limits;
import java.io.IOException;
import java.util.Arrays;
import java.util.PriorityQueue;

/** The terms that one shard returns for one owner: its best {@code shard_size}. */
public final class ShardTerms {
  static final long UNKNOWN_ERROR = -1;

  private final BucketCollector collector;
  private final TopTerms terms;
  private final BucketComparator comparator;
  private final boolean byCountThenKey;

  /** Codes stand in for keys here: they sort alike, and need no lookup. */
  private final PriorityQueue<BucketComparator.Entry> worstFirst;

  private long totalCount;
  private int returnable;

  public ShardTerms(TopTerms terms, BucketCollector collector, int owner) throws IOException {
    this.collector = collector;
    this.terms = terms;
    comparator = new BucketComparator(terms.order(), true);
    byCountThenKey = terms.order().isDefaultOfTerms();
    worstFirst = new PriorityQueue<>(comparator.reversed());
    totalCount = collector.plan().countLeftOut();
    collector.forEach(owner, this::offer);
    boolean emptyTermsCannotWin = terms.order().startsWithLargestCount() && isFull();
    if (terms.minDocCount() == 0 && !emptyTermsCannotWin) {
      for (long code : ((Bucketing.OfTerms) collector.plan().bucketing()).allCodes()) {
        int cell = collector.find(owner, code);
        if (collector.count(cell) == 0) {
          offer(code, 0, cell);
        }
      }
    }
  }

  /** The codes of the returned terms, sorted. */
  public long[] codes() {
    long[] codes = new long[worstFirst.size()];
    int i = 0;
    for (BucketComparator.Entry entry : worstFirst) {
      codes[i++] = code(entry);
    }
    Arrays.sort(codes);
    return codes;
  }

  /** The total count of the terms that are not returned. */
  public long otherCount() {
    long other = totalCount;
    for (BucketComparator.Entry entry : worstFirst) {
      other -= entry.bucket().count();
    }
    return other;
  }

  /** The largest count that a term which is not returned can have. */
  long error() {
    if (!isFull() || terms.order().startsWithKey()) {
      return 0;
    }
    return terms.order().startsWithLargestCount()
        ? worstFirst.element().bucket().count()
        : UNKNOWN_ERROR;
  }

  private void offer(long code, long count, int cell) throws IOException {
    totalCount += count;
    if (count < terms.shardMinDocCount() || (isFull() && losesAtOnce(code, count, cell))) {
      return;
    }
    if (terms.size() > Limits.MAX_BUCKETS && count >= terms.minDocCount()) {
      Limits.checkBuckets(++returnable, collector.plan().path());
    }
    Bucket bucket = new Bucket(new BucketKey.Integral(code));
    bucket.add(collector, cell);
    BucketComparator.Entry entry = comparator.entry(bucket);
    if (!isFull()) {
      worstFirst.add(entry);
      Bucket.reserveMemory(worstFirst.size(), collector);
    } else if (comparator.compare(entry, worstFirst.element()) < 0) {
      worstFirst.remove();
      worstFirst.add(entry);
    }
  }

  /** Rejects most terms of a high-cardinality field before allocating anything for them. */
  private boolean losesAtOnce(long code, long count, int cell) throws IOException {
    BucketComparator.Entry worst = worstFirst.element();
    if (byCountThenKey) {
      return count < worst.bucket().count()
          || (count == worst.bucket().count() && code > code(worst));
    }
    BucketOrder.Criterion first = terms.order().criteria().get(0);
    if (first.measure() instanceof BucketOrder.SubAggregation measure) {
      double value = measure.value().onShard(collector.child(measure.position()), cell);
      return first.ascending() ? value > worst.values()[0] : value < worst.values()[0];
    }
    int order =
        first.measure() instanceof BucketOrder.Key
            ? Long.compare(code, code(worst))
            : Long.compare(count, worst.bucket().count());
    return first.ascending() ? order > 0 : order < 0;
  }

  private boolean isFull() {
    return worstFirst.size() >= terms.shardSize();
  }

  private static long code(BucketComparator.Entry entry) {
    return ((BucketKey.Integral) entry.bucket().key()).value();
  }
}
