package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.fastpath.ShardCollector;

/**
 * Where an aggregation is planned: the shard, and the buckets above it.
 *
 * @param maxOwners the most buckets that its parents can have
 * @param parentsAreReturned whether each of those that gets a document is in the response
 */
public record PlanScope(
    Binder binder, ShardCollector collector, long maxOwners, boolean parentsAreReturned) {

  public static PlanScope topLevel(Binder binder, ShardCollector collector) {
    return new PlanScope(binder, collector, 1, true);
  }

  PlanScope inside(Bucketing buckets, boolean allAreReturned) {
    return new PlanScope(
        binder,
        collector,
        Bucketing.cells(maxOwners, buckets.width()),
        parentsAreReturned && allAreReturned);
  }
}
