package dev.shardbench.reports.run;

/** One shard after loading. {@code documents} counts the live ones. */
public record ShardLayout(long documents, long deleted, int segments) {}
