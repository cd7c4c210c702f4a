package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.reduce.SortValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** An aggregation that sorts documents into buckets, and runs its sub-aggregations in each. */
interface BucketAggregation extends Aggregation {
  Bucketing bucketing(Binder binder) throws IOException;

  /** Whether each bucket that gets a document is sure to be in the response. */
  boolean returnsEveryBucket();

  @Override
  default AggregationPlan plan(AggregationRequest request, PlanScope scope) throws IOException {
    Bucketing bucketing = bucketing(scope.binder());
    PlanScope inside = scope.inside(bucketing, returnsEveryBucket());
    List<AggregationPlan> children = new ArrayList<>();
    for (AggregationRequest child : request.children()) {
      children.add(child.aggregation().plan(child, inside));
    }
    return new AggregationPlan.Buckets(
        request.path(), bucketing, children, inside.parentsAreReturned(), 0);
  }

  @Override
  default SortValue sortValue(AggregationRequest request, OrderPath path) {
    path.requireEndsAt(request);
    throw path.invalid("cannot order by [" + request.name() + "], which has several buckets");
  }

  @Override
  default boolean takesSubAggregations() {
    return true;
  }
}
