package dev.shardbench.engine.request;

/** The values of a join's {@code type}. They differ in cost, never in the answer. */
public enum JoinAlgorithm {
  /** Partitions both sides by key, then builds and probes a table for each partition. */
  HASH_JOIN,
  /** Sends every key to every parent shard, which scans its key column. */
  BROADCAST_JOIN,
  /** Sends every key to every parent shard, which looks it up in its index. */
  INDEX_JOIN,
  /** Sends each key only to the parent shard that owns it. */
  ROUTING_JOIN
}
