package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The answer of a {@code terms} aggregation, from what each shard would have sent. */
public record MergedTerms(List<Bucket> buckets, long error, long otherCount) {

  public static MergedTerms of(TopTerms terms, List<ShardPartial> partials) throws IOException {
    Map<BucketKey, Bucket> merged = new TreeMap<>();
    long error = 0;
    long otherCount = 0;
    for (ShardPartial partial : partials) {
      BucketCollector collector = partial.buckets();
      ShardTerms returned = new ShardTerms(terms, collector, partial.owner());
      long shardError = returned.error();
      otherCount += returned.otherCount();
      boolean unknown = error == ShardTerms.UNKNOWN_ERROR || shardError == ShardTerms.UNKNOWN_ERROR;
      error = unknown ? ShardTerms.UNKNOWN_ERROR : error + shardError;
      for (long code : returned.codes()) {
        Bucket bucket = merged.computeIfAbsent(collector.plan().bucketing().key(code), Bucket::new);
        bucket.add(collector, collector.find(partial.owner(), code));
        // A shard that returns a term counts it exactly, so its error is subtracted. Elasticsearch
        // mistakes a subtracted 1 for its "unknown" marker of -1 and subtracts no more, which gives
        // a looser but valid bound.
        bucket.error = shardError == 1 || bucket.error == -1 ? -1 : bucket.error - shardError;
      }
    }
    List<Bucket> candidates = new ArrayList<>(merged.values());
    candidates.removeIf(bucket -> bucket.count() < terms.minDocCount());
    List<Bucket> sorted = new BucketComparator(terms.order(), false).sort(candidates);
    int size = Math.min(terms.size(), sorted.size());
    for (Bucket bucket : sorted.subList(size, sorted.size())) {
      otherCount += bucket.count();
    }
    for (Bucket bucket : sorted) {
      bucket.error = error == ShardTerms.UNKNOWN_ERROR ? error : bucket.error + error;
    }
    return new MergedTerms(
        sorted.subList(0, size), partials.size() == 1 && error > 0 ? 0 : error, otherCount);
  }
}
