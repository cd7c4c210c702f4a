package dev.shardbench.engine.aggregation.reduce;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.RangeBuckets;
import dev.shardbench.engine.aggregation.bucketing.ValueFormat;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.collect.MetricStats;
import dev.shardbench.engine.aggregation.request.Definition;
import dev.shardbench.engine.aggregation.request.Limits;
import dev.shardbench.engine.aggregation.request.Statistic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Writes the answer from the top down, so that sub-aggregations are reduced only for the buckets
 * that are returned, and the limit on buckets stops it early.
 */
public final class Reducer {
  private final JsonGenerator out;
  private long buckets;

  private Reducer(JsonGenerator out) {
    this.out = out;
  }

  /** Takes each shard's top-level collectors, in the request's order, and writes one object. */
  public static void reduce(List<List<Collector>> shards, JsonGenerator out) throws IOException {
    Reducer reducer = new Reducer(out);
    out.writeStartObject();
    for (int i = 0; !shards.isEmpty() && i < shards.get(0).size(); i++) {
      List<ShardPartial> partials = new ArrayList<>();
      for (List<Collector> shard : shards) {
        partials.add(new ShardPartial(shard.get(i), 0));
      }
      reducer.write(shards.get(0).get(i).plan(), partials);
    }
    out.writeEndObject();
  }

  private void write(AggregationPlan anyPlan, List<ShardPartial> partials) throws IOException {
    AggregationPlan plan = anyPlan;
    for (int i = 0; i < partials.size() && !plan.isMapped(); i++) {
      plan = partials.get(i).collector().plan();
    }
    out.writeObjectFieldStart(plan.request().name());
    if (plan.request().meta() != null) {
      out.writeFieldName("meta");
      out.writeRawValue(plan.request().meta().toString());
    }
    if (plan instanceof AggregationPlan.Metric metric) {
      writeMetric(metric, Metrics.summary(partials));
    } else {
      writeBuckets((AggregationPlan.Buckets) plan, partials);
    }
    out.writeEndObject();
  }

  private void writeBuckets(AggregationPlan.Buckets plan, List<ShardPartial> partials)
      throws IOException {
    Definition definition = plan.request().definition();
    if (definition instanceof Definition.Terms terms) {
      writeTerms(plan, terms, MergedTerms.of(plan.request(), terms, partials));
    } else if (definition instanceof Definition.Histogram histogram) {
      writeHistogram(plan, histogram.axis(), partials);
    } else if (definition instanceof Definition.DateHistogram histogram) {
      writeHistogram(plan, histogram.axis(), partials);
    } else if (definition instanceof Definition.Ranges ranges) {
      writeRanges(plan, ranges.keyed(), partials);
    } else if (definition instanceof Definition.Filters filters) {
      writeFilters(plan, filters, partials);
    } else if (definition instanceof Definition.Cardinality) {
      out.writeNumberField("value", Metrics.cardinality(partials));
    } else {
      Bucket bucket = Bucket.at(0, partials);
      out.writeNumberField("doc_count", bucket.count());
      writeChildren(plan, bucket);
    }
  }

  private void writeMetric(AggregationPlan.Metric plan, MetricStats summary) throws IOException {
    boolean single = plan.statistics().size() == 1;
    for (Statistic statistic : plan.statistics()) {
      String name = single ? "value" : statistic.name().toLowerCase(Locale.ROOT);
      double value = summary.get(statistic);
      if (statistic == Statistic.COUNT) {
        out.writeNumberField(name, summary.count());
      } else if (statistic != Statistic.SUM
          && Double.compare(value, MetricStats.EMPTY.get(statistic)) == 0) {
        out.writeNullField(name);
      } else {
        out.writeNumberField(name, value);
        if (!single
            && summary.count() > 0
            && plan.field().format() instanceof ValueFormat.Booleans) {
          out.writeBooleanField(name + "_as_string", value != 0);
        } else if (single || summary.count() > 0) {
          writeText(name + "_as_string", plan.field().format().format(value));
        }
      }
    }
  }

  private void writeTerms(AggregationPlan.Buckets plan, Definition.Terms terms, MergedTerms merged)
      throws IOException {
    out.writeNumberField("doc_count_error_upper_bound", merged.error());
    out.writeNumberField("sum_other_doc_count", merged.otherCount());
    startBuckets(plan, false, merged.buckets().size());
    for (Bucket bucket : merged.buckets()) {
      out.writeStartObject();
      writeKey(bucket.key());
      writeText("key_as_string", format(plan).format(bucket.key()));
      out.writeNumberField("doc_count", bucket.count());
      if (terms.showsErrors()) {
        out.writeNumberField("doc_count_error_upper_bound", bucket.error);
      }
      writeChildren(plan, bucket);
      out.writeEndObject();
    }
    endBuckets(false);
  }

  private void writeHistogram(
      AggregationPlan.Buckets plan, Definition.Axis axis, List<ShardPartial> partials)
      throws IOException {
    List<Bucket> merged = MergedHistogram.of(plan, axis, partials);
    startBuckets(plan, axis.keyed(), merged.size());
    for (Bucket bucket : merged) {
      String formatted = format(plan).format(bucket.key());
      if (axis.keyed()) {
        out.writeFieldName(formatted != null ? formatted : plain(bucket.key()));
      }
      out.writeStartObject();
      writeText("key_as_string", formatted);
      writeKey(bucket.key());
      finishBucket(plan, bucket);
    }
    endBuckets(axis.keyed());
  }

  private void writeRanges(AggregationPlan.Buckets plan, boolean keyed, List<ShardPartial> partials)
      throws IOException {
    List<RangeBuckets.Range> ranges = ((RangeBuckets) plan.bucketing()).ranges();
    startBuckets(plan, keyed, ranges.size());
    for (int code = 0; code < ranges.size(); code++) {
      RangeBuckets.Range range = ranges.get(code);
      String key = range.key();
      startBucket(keyed, key != null ? key : end(plan, range.from()) + "-" + end(plan, range.to()));
      writeEnd(plan, "from", range.from());
      writeEnd(plan, "to", range.to());
      finishBucket(plan, Bucket.at(code, partials));
    }
    endBuckets(keyed);
  }

  private static String end(AggregationPlan.Buckets plan, double end) {
    String formatted = Double.isInfinite(end) ? "*" : format(plan).format(end);
    return formatted != null ? formatted : Double.toString(end);
  }

  private void writeEnd(AggregationPlan.Buckets plan, String name, double end) throws IOException {
    if (Double.isFinite(end)) {
      out.writeNumberField(name, end);
      writeText(name + "_as_string", format(plan).format(end));
    }
  }

  private void writeFilters(
      AggregationPlan.Buckets plan, Definition.Filters filters, List<ShardPartial> partials)
      throws IOException {
    long width = plan.bucketing().width();
    startBuckets(plan, filters.keyed(), width);
    for (int code = 0; code < width; code++) {
      startBucket(filters.keyed(), filters.keys().isEmpty() ? null : filters.keys().get(code));
      finishBucket(plan, Bucket.at(code, partials));
    }
    endBuckets(filters.keyed());
  }

  private void startBuckets(AggregationPlan plan, boolean keyed, long count) throws IOException {
    buckets += count;
    Limits.checkBuckets(buckets, plan.path());
    if (keyed) {
      out.writeObjectFieldStart("buckets");
    } else {
      out.writeArrayFieldStart("buckets");
    }
  }

  private void endBuckets(boolean keyed) throws IOException {
    if (keyed) {
      out.writeEndObject();
    } else {
      out.writeEndArray();
    }
  }

  private void startBucket(boolean keyed, @Nullable String key) throws IOException {
    if (keyed) {
      out.writeObjectFieldStart(key);
    } else {
      out.writeStartObject();
      writeText("key", key);
    }
  }

  private void finishBucket(AggregationPlan.Buckets plan, Bucket bucket) throws IOException {
    out.writeNumberField("doc_count", bucket.count());
    writeChildren(plan, bucket);
    out.writeEndObject();
  }

  private void writeChildren(AggregationPlan.Buckets plan, Bucket bucket) throws IOException {
    for (int i = 0; i < plan.children().size(); i++) {
      write(plan.children().get(i), bucket.child(i));
    }
  }

  private void writeKey(BucketKey key) throws IOException {
    if (key instanceof BucketKey.Integral whole) {
      out.writeNumberField("key", whole.value());
    } else if (key instanceof BucketKey.Floating real) {
      out.writeNumberField("key", real.value());
    } else {
      out.writeStringField("key", ((BucketKey.Text) key).value().utf8ToString());
    }
  }

  private static String plain(BucketKey key) {
    return key instanceof BucketKey.Integral whole
        ? Long.toString(whole.value())
        : Double.toString(((BucketKey.Floating) key).value());
  }

  private void writeText(String name, @Nullable String text) throws IOException {
    if (text != null) {
      out.writeStringField(name, text);
    }
  }

  private static ValueFormat format(AggregationPlan.Buckets plan) {
    return ((Bucketing.OfField) plan.bucketing()).field().format();
  }
}
