package dev.shardbench.engine.aggregation.reduce;

/** Which terms a {@code terms} aggregation takes from each shard, and which it returns. */
public record TopTerms(
    int size, int shardSize, long minDocCount, long shardMinDocCount, BucketOrder order) {}
