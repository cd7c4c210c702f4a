package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.fastpath.ShardCollector;
import dev.shardbench.engine.aggregation.reduce.SortValue;
import java.io.IOException;

/** One type of aggregation, with its options. {@link AggregationTypes} lists the types. */
public interface Aggregation {
  /** Binds it, and its sub-aggregations, to one shard. */
  AggregationPlan plan(AggregationRequest request, PlanScope scope) throws IOException;

  /** Merges the shards, and writes the members of its object in the response. */
  void reduce(ShardPartials partials, AggregationWriter out) throws IOException;

  /** The value that an {@code order} names. Refuses a path that names none. */
  SortValue sortValue(AggregationRequest request, OrderPath path);

  /** At the top level, it may collect a first pass, and return a cheaper plan for the second. */
  default AggregationPlan afterFirstPass(AggregationPlan plan, ShardCollector collector)
      throws IOException {
    return plan;
  }

  default boolean takesSubAggregations() {
    return false;
  }

  /** Whether it reads every document. */
  default boolean ignoresQuery() {
    return false;
  }

  default boolean isOnlyAtTopLevel() {
    return ignoresQuery();
  }

  /** The buckets that it returns whatever the data, if each of its own holds so many. */
  default long fixedBuckets(long inEachBucket) {
    return 0;
  }
}
