package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.Collector;

/** One shard's partial result for one aggregation, inside one bucket of its parent. */
public record ShardPartial(Collector collector, int owner) {
  public BucketCollector buckets() {
    return (BucketCollector) collector;
  }
}
