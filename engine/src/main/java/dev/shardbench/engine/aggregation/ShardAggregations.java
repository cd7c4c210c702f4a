package dev.shardbench.engine.aggregation;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.fastpath.ShardCollector;
import dev.shardbench.engine.aggregation.types.AggregationRequest;
import dev.shardbench.engine.aggregation.types.PlanScope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;

/** One shard's aggregation state. It reads the shard's term dictionaries until it is reduced. */
public final class ShardAggregations {
  final ShardScope scope;
  final List<Collector> collectors = new ArrayList<>();
  private final long matches;

  ShardAggregations(List<AggregationRequest> requests, ShardScope scope) throws IOException {
    this.scope = scope;
    Map<Boolean, List<AggregationRequest>> global =
        requests.stream()
            .collect(Collectors.partitioningBy(each -> each.aggregation().ignoresQuery()));
    ShardCollector.Result ofQuery = run(Objects.requireNonNull(global.get(false)), scope.query());
    matches = ofQuery.matches();
    collectors.addAll(ofQuery.collectors());
    List<AggregationRequest> ofAll = Objects.requireNonNull(global.get(true));
    if (!ofAll.isEmpty()) {
      List<Collector> gathered = run(ofAll, new MatchAllDocsQuery()).collectors();
      for (int i = 0; i < gathered.size(); i++) {
        collectors.add(requests.indexOf(ofAll.get(i)), gathered.get(i));
      }
    }
  }

  /** The exact number of the shard's documents that match the query. */
  public long matches() {
    return matches;
  }

  private ShardCollector.Result run(List<AggregationRequest> requests, Query query)
      throws IOException {
    ShardCollector collector =
        new ShardCollector(
            scope.shard(),
            query,
            scope.chooser(),
            scope.executor(),
            scope.budget(),
            scope.deadline());
    Binder binder =
        new Binder(
            scope.shard(),
            scope.compiler(),
            scope.now(),
            scope.ordinals(),
            collector.expectedRows());
    List<AggregationPlan> plans = new ArrayList<>();
    for (AggregationRequest request : requests) {
      AggregationPlan plan =
          request.aggregation().plan(request, PlanScope.topLevel(binder, collector));
      plans.add(request.aggregation().afterFirstPass(plan, collector));
    }
    return collector.collect(plans);
  }
}
