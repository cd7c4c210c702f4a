package dev.shardbench.engine.index;

/**
 * The size of one shard.
 *
 * @param documents live documents, without the deleted ones
 */
public record ShardStatistics(long documents, long deleted, int segments, long bytesOnDisk) {}
