package dev.shardbench.engine.aggregation;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.fastpath.PathChooser;
import dev.shardbench.engine.aggregation.fastpath.ShardCollector;
import dev.shardbench.engine.aggregation.reduce.ShardTerms;
import dev.shardbench.engine.aggregation.request.AggregationRequest;
import dev.shardbench.engine.aggregation.request.Definition;
import dev.shardbench.engine.aggregation.request.Limits;
import dev.shardbench.engine.aggregation.request.Statistic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;

/** One shard's aggregation state. It reads the shard's term dictionaries until it is reduced. */
public final class ShardAggregations {
  /** A counting pass pays off only with at least this many terms for each term returned. */
  private static final long MIN_TERMS_PER_RETURNED_TERM = 4;

  /** Below this, the cells of all terms fit in the CPU cache, and pruning gains nothing. */
  private static final long MIN_CELLS_FOR_BREADTH_FIRST = 1 << 16;

  final ShardScope scope;
  final List<Collector> collectors = new ArrayList<>();
  private final long matches;

  ShardAggregations(List<AggregationRequest> requests, ShardScope scope) throws IOException {
    this.scope = scope;
    List<AggregationRequest> global =
        requests.stream().filter(ShardAggregations::isGlobal).toList();
    ShardCollector.Result ofQuery =
        run(requests.stream().filter(request -> !isGlobal(request)).toList(), scope.query());
    matches = ofQuery.matches();
    collectors.addAll(ofQuery.collectors());
    if (!global.isEmpty()) {
      for (Collector collector : run(global, new MatchAllDocsQuery()).collectors()) {
        collectors.add(requests.indexOf(collector.plan().request()), collector);
      }
    }
  }

  /** The exact number of the shard's documents that match the query. */
  public long matches() {
    return matches;
  }

  private static boolean isGlobal(AggregationRequest request) {
    return request.definition() instanceof Definition.Global;
  }

  private ShardCollector.Result run(List<AggregationRequest> requests, Query query)
      throws IOException {
    PathChooser chooser =
        new PathChooser(scope.fastPaths(), scope.threads(), scope.cache(), scope.trace());
    ShardCollector collector =
        new ShardCollector(scope.shard(), query, chooser, scope.executor(), scope.budget());
    Binder binder =
        new Binder(
            scope.shard(), scope.compiler(), scope.now(), scope.cache(), collector.expectedRows());
    List<AggregationPlan> plans = new ArrayList<>();
    for (AggregationRequest request : requests) {
      plans.add(pruneToTopTerms(plan(request, binder, true), collector));
    }
    return collector.collect(plans);
  }

  private static AggregationPlan plan(
      AggregationRequest request, Binder binder, boolean parentsAreReturned) throws IOException {
    if (request.definition() instanceof Definition.Metric metric) {
      boolean onlyCounts = metric.statistics().equals(List.of(Statistic.COUNT));
      BoundField.Use use = onlyCounts ? BoundField.Use.IDENTITY : BoundField.Use.ARITHMETIC;
      return new AggregationPlan.Metric(
          request, binder.field(metric.source(), use), metric.statistics());
    }
    boolean returned = parentsAreReturned && returnsEveryBucket(request.definition());
    List<AggregationPlan> children = new ArrayList<>();
    for (AggregationRequest child : request.children()) {
      children.add(plan(child, binder, returned));
    }
    return new AggregationPlan.Buckets(
        request, binder.bucketing(request.definition()), children, returned, 0);
  }

  private static boolean returnsEveryBucket(Definition definition) {
    if (definition instanceof Definition.Terms terms) {
      return terms.minDocCount() <= 1 && terms.size() > Limits.MAX_BUCKETS;
    } else if (definition instanceof Definition.Histogram histogram) {
      return histogram.axis().minDocCount() <= 1;
    } else if (definition instanceof Definition.DateHistogram histogram) {
      return histogram.axis().minDocCount() <= 1;
    }
    return !(definition instanceof Definition.Cardinality);
  }

  /**
   * Counts a field of many terms on its own first, so that sub-aggregations are gathered only for
   * the terms that the shard will return. Elasticsearch calls this breadth first.
   */
  private static AggregationPlan pruneToTopTerms(AggregationPlan plan, ShardCollector collector)
      throws IOException {
    if (!(plan instanceof AggregationPlan.Buckets buckets)
        || !(plan.request().definition() instanceof Definition.Terms terms)
        || buckets.children().isEmpty()
        || terms.order().needsSubAggregations()
        || buckets.bucketing().width() < MIN_TERMS_PER_RETURNED_TERM * terms.shardSize()
        || Math.min(plan.maxCells(), collector.expectedRows()) < MIN_CELLS_FOR_BREADTH_FIRST) {
      return plan;
    }
    AggregationPlan counting = buckets.with(buckets.bucketing(), List.of(), 0);
    Collector counts = collector.collect(List.of(counting)).collectors().get(0);
    ShardTerms best = new ShardTerms((BucketCollector) counts, 0);
    Bucketing narrowed = ((Bucketing.OfTerms) buckets.bucketing()).only(best.codes());
    return buckets.with(narrowed, buckets.children(), best.otherCount());
  }
}
