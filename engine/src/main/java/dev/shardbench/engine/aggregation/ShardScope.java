package dev.shardbench.engine.aggregation;

import dev.shardbench.engine.aggregation.collect.MemoryBudget;
import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.column.ColumnCache;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.query.QueryCompiler;
import dev.shardbench.engine.trace.Trace;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.Executor;
import org.apache.lucene.search.Query;

/**
 * The query and the resources for aggregating on one shard.
 *
 * @param compiler for the queries of filter aggregations
 * @param executor may be busy, since the caller runs any task that has not started
 * @param threads how many this shard may use, the caller's included
 * @param budget shared by all the shards of the search
 */
public record ShardScope(
    Shard shard,
    Query query,
    QueryCompiler compiler,
    Instant now,
    Executor executor,
    int threads,
    Set<FastPath> fastPaths,
    ColumnCache cache,
    MemoryBudget budget,
    Trace trace) {}
