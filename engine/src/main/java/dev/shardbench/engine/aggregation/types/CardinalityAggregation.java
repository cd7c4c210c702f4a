package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.DistinctCodes;
import dev.shardbench.engine.aggregation.fastpath.DistinctBitSets;
import dev.shardbench.engine.aggregation.reduce.ShardPartial;
import dev.shardbench.engine.aggregation.reduce.SortValue;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.PriorityQueue;

/** {@code cardinality}. The count is exact, which meets any precision. */
record CardinalityAggregation(ValuesSource source) implements Aggregation {

  static CardinalityAggregation parse(JsonValue json) {
    JsonObject body = json.object("field", "missing", "precision_threshold", "execution_hint");
    Hints.check(
        body,
        "execution_hint",
        "direct",
        "ordinals",
        "global_ordinals",
        "segment_ordinals",
        "save_memory_heuristic",
        "save_time_heuristic");
    body.integerAtLeast("precision_threshold", 0, 0);
    return new CardinalityAggregation(ValuesSource.parse(body));
  }

  @Override
  public AggregationPlan plan(AggregationRequest request, PlanScope scope) throws IOException {
    Bucketing.OfTerms terms = scope.binder().terms(source, null, null);
    return DistinctBitSets.choose(request.path(), terms, scope.maxOwners(), scope.collector())
        ? new AggregationPlan.Distinct(request.path(), terms)
        : new AggregationPlan.Buckets(request.path(), terms, List.of(), false, 0);
  }

  @Override
  public void reduce(ShardPartials partials, AggregationWriter out) throws IOException {
    out.json.writeNumberField("value", count(partials.all()));
  }

  @Override
  public SortValue sortValue(AggregationRequest request, OrderPath path) {
    path.requireValue(request, "value");
    return partials -> (double) count(partials);
  }

  /** One shard's codes are distinct already, so only several shards need their keys. */
  private static long count(List<ShardPartial> partials) throws IOException {
    if (partials.size() == 1) {
      return ((DistinctCodes) partials.get(0).collector()).distinctCount(partials.get(0).owner());
    }
    PriorityQueue<SortedKeys> shards =
        new PriorityQueue<>(Comparator.comparing(shard -> shard.key));
    for (ShardPartial partial : partials) {
      DistinctCodes codes = (DistinctCodes) partial.collector();
      offerNext(codes.bucketing(), codes.sortedCodes(partial.owner()).iterator(), shards);
    }
    long distinct = 0;
    BucketKey previous = null;
    while (!shards.isEmpty()) {
      SortedKeys min = shards.remove();
      distinct += previous != null && previous.compareTo(min.key) == 0 ? 0 : 1;
      previous = min.key;
      offerNext(min.bucketing, min.laterCodes, shards);
    }
    return distinct;
  }

  /** One shard's cursor in the k-way merge, which holds only one key per shard at a time. */
  private record SortedKeys(
      BucketKey key, Bucketing bucketing, PrimitiveIterator.OfLong laterCodes) {}

  private static void offerNext(
      Bucketing bucketing, PrimitiveIterator.OfLong codes, PriorityQueue<SortedKeys> shards)
      throws IOException {
    if (codes.hasNext()) {
      shards.add(new SortedKeys(bucketing.key(codes.nextLong()), bucketing, codes));
    }
  }
}
