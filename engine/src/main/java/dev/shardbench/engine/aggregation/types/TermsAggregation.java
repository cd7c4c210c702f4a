package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.fastpath.ShardCollector;
import dev.shardbench.engine.aggregation.reduce.ShardTerms;
import dev.shardbench.engine.aggregation.reduce.TopTerms;
import dev.shardbench.engine.aggregation.request.TermFilter;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code terms}. */
record TermsAggregation(
    ValuesSource source,
    TermsRanking ranking,
    @Nullable TermFilter include,
    @Nullable TermFilter exclude)
    implements BucketAggregation {

  /** A counting pass pays off only with at least this many terms for each term returned. */
  private static final long MIN_TERMS_PER_RETURNED_TERM = 4;

  /** Below this, the cells of all terms fit in the CPU cache, and pruning gains nothing. */
  private static final long MIN_CELLS_FOR_BREADTH_FIRST = 1 << 16;

  static TermsAggregation parse(JsonValue json, List<AggregationRequest> children) {
    JsonObject body =
        TermsRanking.body(
            json, "field", "missing", "format", "include", "exclude", "execution_hint");
    TermFilter include = body.optional("include").map(TermFilter::parse).orElse(null);
    TermFilter exclude = body.optional("exclude").map(TermFilter::parse).orElse(null);
    if (exclude instanceof TermFilter.Partition
        || (exclude != null && include instanceof TermFilter.Partition)) {
      throw body.invalid("a partition goes in [include], and cannot be combined with [exclude]");
    }
    return new TermsAggregation(
        ValuesSource.parse(body), TermsRanking.parse(body, children), include, exclude);
  }

  @Override
  public Bucketing bucketing(Binder binder) throws IOException {
    return binder.terms(source, include, exclude);
  }

  /**
   * Counts a field of many terms on its own first, so that sub-aggregations are gathered only for
   * the terms that the shard will return. Elasticsearch calls this breadth first.
   */
  @Override
  public AggregationPlan afterFirstPass(AggregationPlan plan, ShardCollector collector)
      throws IOException {
    AggregationPlan.Buckets buckets = (AggregationPlan.Buckets) plan;
    TopTerms top = ranking.top();
    if (buckets.children().isEmpty()
        || top.order().needsSubAggregations()
        || buckets.bucketing().width() < MIN_TERMS_PER_RETURNED_TERM * top.shardSize()
        || Math.min(plan.maxCells(), collector.expectedRows()) < MIN_CELLS_FOR_BREADTH_FIRST) {
      return plan;
    }
    AggregationPlan counting = buckets.with(buckets.bucketing(), List.of(), 0);
    Collector counts = collector.collect(List.of(counting)).collectors().get(0);
    ShardTerms best = new ShardTerms(top, (BucketCollector) counts, 0);
    Bucketing narrowed = ((Bucketing.OfTerms) buckets.bucketing()).only(best.codes());
    return buckets.with(narrowed, buckets.children(), best.otherCount());
  }

  @Override
  public void reduce(ShardPartials partials, AggregationWriter out) throws IOException {
    ranking.reduce(partials, out, key -> out.key(key, partials.format()));
  }

  @Override
  public boolean returnsEveryBucket() {
    return ranking.returnsEveryBucket();
  }
}
