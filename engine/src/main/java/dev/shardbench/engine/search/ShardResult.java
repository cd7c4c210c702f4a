package dev.shardbench.engine.search;

import dev.shardbench.engine.aggregation.ShardAggregations;
import dev.shardbench.engine.index.Shard;
import org.jspecify.annotations.Nullable;

/** What one shard adds to a response. */
record ShardResult(
    Shard shard, CompiledSearch plan, ShardHits hits, @Nullable ShardAggregations aggregations) {
  long matches() {
    return aggregations == null ? hits.matches() : aggregations.matches();
  }
}
