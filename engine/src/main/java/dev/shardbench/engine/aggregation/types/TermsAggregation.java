package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.fastpath.ShardCollector;
import dev.shardbench.engine.aggregation.reduce.Bucket;
import dev.shardbench.engine.aggregation.reduce.BucketOrder;
import dev.shardbench.engine.aggregation.reduce.MergedTerms;
import dev.shardbench.engine.aggregation.reduce.ShardTerms;
import dev.shardbench.engine.aggregation.reduce.TopTerms;
import dev.shardbench.engine.aggregation.request.Limits;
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
    TopTerms top,
    boolean showsErrors,
    @Nullable TermFilter include,
    @Nullable TermFilter exclude)
    implements BucketAggregation {

  private static final int DEFAULT_SIZE = 10;

  /** A counting pass pays off only with at least this many terms for each term returned. */
  private static final long MIN_TERMS_PER_RETURNED_TERM = 4;

  /** Below this, the cells of all terms fit in the CPU cache, and pruning gains nothing. */
  private static final long MIN_CELLS_FOR_BREADTH_FIRST = 1 << 16;

  static TermsAggregation parse(JsonValue json, List<AggregationRequest> children) {
    JsonObject body =
        json.object(
            "field",
            "missing",
            "format",
            "size",
            "shard_size",
            "min_doc_count",
            "shard_min_doc_count",
            "show_term_doc_count_error",
            "order",
            "include",
            "exclude");
    BucketOrder order =
        body.optional("order")
            .map(value -> OrderParser.parse(value, children))
            .orElse(BucketOrder.BY_COUNT);
    int size = body.integerAtLeast("size", 1, DEFAULT_SIZE);
    int defaultShardSize = order.startsWithKey() ? size : (int) (size * 1.5 + 10);
    int minDocCount = body.integerAtLeast("min_doc_count", 0, 1);
    TermFilter include = body.optional("include").map(TermFilter::parse).orElse(null);
    TermFilter exclude = body.optional("exclude").map(TermFilter::parse).orElse(null);
    if (exclude instanceof TermFilter.Partition
        || (exclude != null && include instanceof TermFilter.Partition)) {
      throw body.invalid("a partition goes in [include], and cannot be combined with [exclude]");
    }
    return new TermsAggregation(
        ValuesSource.parse(body),
        new TopTerms(
            size,
            Math.max(size, body.integerAtLeast("shard_size", 1, defaultShardSize)),
            minDocCount,
            Math.min(minDocCount, body.integerAtLeast("shard_min_doc_count", 0, 0)),
            order),
        body.bool("show_term_doc_count_error", false),
        include,
        exclude);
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
    MergedTerms merged = MergedTerms.of(top, partials.all());
    out.json.writeNumberField("doc_count_error_upper_bound", merged.error());
    out.json.writeNumberField("sum_other_doc_count", merged.otherCount());
    out.startBuckets(partials, false, merged.buckets().size());
    for (Bucket bucket : merged.buckets()) {
      out.json.writeStartObject();
      out.key(bucket.key());
      out.text("key_as_string", partials.format().format(bucket.key()));
      if (showsErrors) {
        out.json.writeNumberField("doc_count_error_upper_bound", bucket.error());
      }
      out.endBucket(partials, bucket);
    }
    out.endBuckets(false);
  }

  @Override
  public boolean returnsEveryBucket() {
    return top.minDocCount() <= 1 && top.size() > Limits.MAX_BUCKETS;
  }
}
