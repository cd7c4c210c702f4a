package dev.shardbench.engine.aggregation;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.collect.Plan;
import dev.shardbench.engine.aggregation.fastpath.Choice;
import dev.shardbench.engine.aggregation.fastpath.ShardPass;
import dev.shardbench.engine.aggregation.reduce.ShardTerms;
import dev.shardbench.engine.aggregation.request.Aggregation;
import dev.shardbench.engine.aggregation.request.Definition;
import dev.shardbench.engine.aggregation.request.Limits;
import dev.shardbench.engine.aggregation.request.Statistic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;

/** What one shard gathered. It reads the shard's dictionaries until it has been reduced. */
public final class ShardAggregations {
  /** A first pass to pick the terms pays if it rules out this many for each one that it keeps. */
  private static final long TERMS_PER_SURVIVOR = 4;

  /** Up to here, the cells of all terms stay in the processor's caches anyway. */
  private static final long CELLS_WORTH_AVOIDING = 1 << 16;

  final ShardScope scope;
  final List<Collector> collectors = new ArrayList<>();
  private final long matches;

  ShardAggregations(List<Aggregation> requests, ShardScope scope) throws IOException {
    this.scope = scope;
    List<Aggregation> global = requests.stream().filter(ShardAggregations::isGlobal).toList();
    ShardPass.Result ofQuery =
        run(requests.stream().filter(request -> !isGlobal(request)).toList(), scope.query());
    matches = ofQuery.matches();
    Iterator<Collector> inQuery = ofQuery.collectors().iterator();
    Iterator<Collector> outside =
        (global.isEmpty()
                ? List.<Collector>of()
                : run(global, new MatchAllDocsQuery()).collectors())
            .iterator();
    requests.forEach(
        request -> collectors.add(isGlobal(request) ? outside.next() : inQuery.next()));
  }

  /** The exact number of the shard's documents that match the query. */
  public long matches() {
    return matches;
  }

  private static boolean isGlobal(Aggregation request) {
    return request.definition() instanceof Definition.Global;
  }

  private ShardPass.Result run(List<Aggregation> requests, Query query) throws IOException {
    Choice choice = new Choice(scope.fastPaths(), scope.threads(), scope.cache(), scope.trace());
    ShardPass pass =
        new ShardPass(scope.shard().searcher(), query, choice, scope.executor(), scope.budget());
    Binder binder =
        new Binder(
            scope.shard(), scope.compiler(), scope.now(), scope.cache(), pass.expectedRows());
    List<Plan> plans = new ArrayList<>();
    for (Aggregation request : requests) {
      plans.add(narrowToBestTerms(plan(request, binder, true), pass));
    }
    return pass.collect(plans);
  }

  private static Plan plan(Aggregation request, Binder binder, boolean parentsAreReturned)
      throws IOException {
    if (request.definition() instanceof Definition.Metric metric) {
      boolean onlyCounts = metric.statistics().equals(List.of(Statistic.COUNT));
      BoundField field =
          binder.field(
              metric.source(), onlyCounts ? BoundField.Use.IDENTITY : BoundField.Use.ARITHMETIC);
      return new Plan.Metric(request, field, metric.statistics());
    }
    boolean returned = parentsAreReturned && returnsEveryBucket(request.definition());
    List<Plan> children = new ArrayList<>();
    for (Aggregation child : request.children()) {
      children.add(plan(child, binder, returned));
    }
    return new Plan.Buckets(request, binder.bucketing(request.definition()), children, returned, 0);
  }

  private static boolean returnsEveryBucket(Definition definition) {
    if (definition instanceof Definition.Terms terms) {
      return terms.minDocCount() <= 1 && terms.size() > Limits.BUCKETS;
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
  private static Plan narrowToBestTerms(Plan plan, ShardPass pass) throws IOException {
    if (!(plan instanceof Plan.Buckets buckets)
        || !(plan.request().definition() instanceof Definition.Terms terms)
        || buckets.children().isEmpty()
        || terms.order().needsSubAggregations()
        || buckets.bucketing().width() < TERMS_PER_SURVIVOR * terms.shardSize()
        || Math.min(plan.mostCells(), pass.expectedRows()) < CELLS_WORTH_AVOIDING) {
      return plan;
    }
    Plan counting =
        new Plan.Buckets(
            plan.request(), buckets.bucketing(), List.of(), buckets.returnsEveryBucket(), 0);
    ShardTerms best =
        new ShardTerms((BucketCollector) pass.collect(List.of(counting)).collectors().get(0), 0);
    Bucketing narrowed = ((Bucketing.OfTerms) buckets.bucketing()).only(best.codes());
    return new Plan.Buckets(
        plan.request(),
        narrowed,
        buckets.children(),
        buckets.returnsEveryBucket(),
        best.otherCount());
  }
}
