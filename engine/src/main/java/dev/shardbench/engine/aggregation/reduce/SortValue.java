package dev.shardbench.engine.aggregation.reduce;

import dev.shardbench.engine.aggregation.collect.Collector;
import java.io.IOException;
import java.util.List;

/** The number by which a sub-aggregation orders the buckets of its parent. */
public interface SortValue {
  double of(List<ShardPartial> partials) throws IOException;

  /** The same on one shard, where it is asked once for every term. */
  default double onShard(Collector collector, int owner) throws IOException {
    return of(List.of(new ShardPartial(collector, owner)));
  }
}
