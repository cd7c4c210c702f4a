package dev.shardbench.engine.aggregation.request;

import dev.shardbench.engine.json.LimitExceededException;

/** How large the aggregations of one search may be. */
public final class Limits {
  /** In the whole response. The single bucket of a {@code filter} and its like does not count. */
  public static final int MAX_BUCKETS = 65_536;

  public static final int MAX_DEPTH = 50;

  private Limits() {}

  public static void checkBuckets(long buckets, String aggregation) {
    if (buckets > MAX_BUCKETS) {
      String problem =
          "aggregation [%s] takes the response past the limit of %s buckets; ask for fewer or"
              + " wider buckets, or narrow the query";
      throw new LimitExceededException("", problem, aggregation, MAX_BUCKETS);
    }
  }
}
