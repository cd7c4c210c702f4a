package dev.shardbench.engine.search;

import dev.shardbench.engine.index.Shard;

/** What one shard adds to a response. */
record ShardResult(Shard shard, IndexPlan plan, ShardHits hits, long matches) {}
