package dev.shardbench.workloads.log;

/**
 * A log's line with a search as a server printed it.
 *
 * @param start in milliseconds, like {@code end}; 0 if the log has no times
 * @param index empty if the log does not say
 * @param shard its number, or {@link #COORDINATOR} on a line for a whole search
 * @param totalShards how many the search went to
 * @param hits {@link #UNCOUNTED} if it has no count
 * @param parent the task that started it; empty if there is none
 * @param times how many searches it stands for
 * @param source starts with the body
 */
record PrintedLine(
    long start,
    long end,
    String index,
    int shard,
    int totalShards,
    boolean dfs,
    long hits,
    String parent,
    int times,
    String source) {
  static final int COORDINATOR = -1;
  static final long UNCOUNTED = -1;

  boolean ofShard() {
    return shard != COORDINATOR;
  }
}
