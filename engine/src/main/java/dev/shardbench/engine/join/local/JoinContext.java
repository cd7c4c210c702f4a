package dev.shardbench.engine.join.local;

import dev.shardbench.engine.aggregation.column.ColumnCache;
import dev.shardbench.engine.index.Shard;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Function;

/**
 * What an engine lends to the joins of all its searches. None of it depends on a request.
 *
 * @param shards finds the shards of index names and patterns
 * @param threads how many may work on one join, the caller included
 * @param flatBudget the most flat values that one response may hold
 */
public record JoinContext(
    Function<List<String>, List<Shard>> shards,
    Executor executor,
    int threads,
    ColumnCache columns,
    Placement placement,
    long flatBudget) {}
