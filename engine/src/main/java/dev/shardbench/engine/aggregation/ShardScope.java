package dev.shardbench.engine.aggregation;

import dev.shardbench.engine.aggregation.collect.MemoryBudget;
import dev.shardbench.engine.aggregation.fastpath.PathChooser;
import dev.shardbench.engine.column.OrdinalCache;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.query.QueryCompiler;
import dev.shardbench.engine.request.Deadline;
import java.time.Instant;
import java.util.concurrent.Executor;
import org.apache.lucene.search.Query;

/**
 * The query and the resources for aggregating on one shard.
 *
 * @param compiler for the queries of filter aggregations
 * @param executor may be busy, since the caller runs any task that has not started
 * @param budget shared by all the shards of the search
 */
public record ShardScope(
    Shard shard,
    Query query,
    QueryCompiler compiler,
    Instant now,
    Executor executor,
    PathChooser chooser,
    OrdinalCache ordinals,
    MemoryBudget budget,
    Deadline deadline) {}
