package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.ValueFormat;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.reduce.Bucket;
import dev.shardbench.engine.aggregation.reduce.ShardPartial;
import java.util.List;
import java.util.Objects;

/**
 * What the shards collected for one aggregation, inside one bucket of its parent.
 *
 * @param plan that of a shard which maps the field, if any does
 */
public record ShardPartials(
    AggregationRequest request, AggregationPlan plan, List<ShardPartial> all) {

  static ShardPartials of(
      AggregationRequest request, AggregationPlan anyPlan, List<ShardPartial> all) {
    AggregationPlan plan = anyPlan;
    for (int i = 0; i < all.size() && !plan.isMapped(); i++) {
      plan = all.get(i).collector().plan();
    }
    return new ShardPartials(request, plan, all);
  }

  ShardPartials child(int position, Bucket bucket) {
    return of(
        request.children().get(position), plan.children().get(position), bucket.child(position));
  }

  Bucketing bucketing() {
    return ((AggregationPlan.Buckets) plan).bucketing();
  }

  ValueFormat format() {
    return Objects.requireNonNull(plan.field()).format();
  }
}
