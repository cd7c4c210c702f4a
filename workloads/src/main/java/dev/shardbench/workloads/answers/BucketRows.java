package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Aggregations as rows: one for each non-empty leaf bucket, with its keys, count and metrics. */
final class BucketRows {
  static final Rows.Column COUNT = new Rows.Column("count", Tolerance.exact());
  private static final Set<String> KEYED =
      Set.of(
          "terms",
          "multi_terms",
          "composite",
          "histogram",
          "date_histogram",
          "range",
          "date_range",
          "filters");
  private static final Set<String> UNKEYED =
      Set.of("filter", "missing", "global", "nested", "reverse_nested");
  private static final Set<String> SINGLE_VALUE =
      Set.of("min", "max", "sum", "avg", "value_count", "cardinality");
  private static final List<String> STATS = List.of("count", "min", "max", "avg", "sum");

  /** A metric's value in a bucket. */
  private record Metric(String name, String value) {}

  /** One step of the chain of bucket aggregations; {@code inner} is null at its end. */
  private record Level(List<Metric> metrics, Map.@Nullable Entry<String, Aggregation> inner) {}

  private final List<Level> levels = new ArrayList<>();
  private final List<Rows.Column> keyColumns = new ArrayList<>();
  private final List<Rows.Column> metricColumns = new ArrayList<>();
  private final List<List<JsonNode>> rows = new ArrayList<>();
  private final MappedFields fields;

  private BucketRows(MappedFields fields) {
    this.fields = fields;
  }

  /** With no bucket aggregation there is one row, whose count is the total. */
  static Rows of(JsonNode request, JsonNode response, JsonNode total, MappedFields fields) {
    BucketRows table = new BucketRows(fields);
    table.plan(new Aggregation(request));
    table.collect(0, response.path("aggregations"), total, List.of(), List.of());
    List<Rows.Column> columns = new ArrayList<>(table.keyColumns);
    columns.add(COUNT);
    columns.addAll(table.metricColumns);
    return new Rows(columns, table.rows);
  }

  private void plan(Aggregation parent) {
    List<Metric> metrics = new ArrayList<>();
    Map.Entry<String, Aggregation> inner = null;
    for (Map.Entry<String, Aggregation> entry : parent.children().entrySet()) {
      String name = entry.getKey();
      Aggregation child = entry.getValue();
      String type = child.type();
      if (SINGLE_VALUE.contains(type) || type.equals("stats")) {
        for (String value : type.equals("stats") ? STATS : List.of("value")) {
          metrics.add(new Metric(name, value));
          String column = value.equals("value") ? name : name + "." + value;
          Tolerance tolerance = child.tolerance(value, MissingNode.getInstance(), fields);
          boolean isSum = type.equals("sum") || value.equals("sum");
          metricColumns.add(new Rows.Column(column, tolerance, isSum));
        }
      } else if (!KEYED.contains(type) && !UNKEYED.contains(type)) {
        throw new Rows.NotTabular("a " + type + " aggregation has no form as rows");
      } else if (inner != null) {
        throw new Rows.NotTabular(
            "the buckets of '" + inner.getKey() + "' and '" + name + "' make two tables");
      } else {
        inner = entry;
      }
    }
    levels.add(new Level(metrics, inner));
    if (inner != null) {
      planKeys(inner.getKey(), inner.getValue());
      plan(inner.getValue());
    }
  }

  private void planKeys(String name, Aggregation buckets) {
    if (buckets.type().equals("composite") || buckets.type().equals("multi_terms")) {
      for (JsonNode source : buckets.settings().path(buckets.isTerms() ? "terms" : "sources")) {
        String field = source.findPath("field").asText();
        keyColumns.add(new Rows.Column(field, fields.valueTolerance(field)));
      }
    } else if (KEYED.contains(buckets.type())) {
      // A histogram's keys are worked out, so they carry rounding.
      Tolerance tolerance =
          buckets.type().equals("histogram")
              ? Tolerance.doubleSum()
              : buckets.tolerance("key", MissingNode.getInstance(), fields);
      keyColumns.add(new Rows.Column(name, tolerance));
    }
  }

  private void collect(
      int depth,
      JsonNode bucket,
      JsonNode count,
      List<JsonNode> keys,
      List<JsonNode> outerMetrics) {
    Level level = levels.get(depth);
    List<JsonNode> metrics = new ArrayList<>(outerMetrics);
    level.metrics().forEach(metric -> metrics.add(bucket.path(metric.name()).path(metric.value())));
    if (level.inner() == null) {
      if (count.isMissingNode()) {
        throw new Rows.NotTabular("the total could not be had");
      }
      // SQL without GROUP BY gives its one row even when nothing matched.
      if (count.asLong() > 0 || keys.isEmpty()) {
        rows.add(Stream.of(keys, List.of(count), metrics).flatMap(List::stream).toList());
      }
      return;
    }
    Aggregation inner = level.inner().getValue();
    JsonNode result = bucket.path(level.inner().getKey());
    if (UNKEYED.contains(inner.type())) {
      collect(depth + 1, result, result.path("doc_count"), keys, metrics);
      return;
    }
    Aggregated buckets = new Aggregated(inner, result, List.of());
    for (Map.Entry<String, Aggregated> entry : buckets.bucketsByKey().entrySet()) {
      JsonNode child = entry.getValue().result();
      JsonNode key = child.has("key") ? child.path("key") : TextNode.valueOf(entry.getKey());
      Stream<JsonNode> parts = key.isContainerNode() ? key.valueStream() : Stream.of(key);
      List<JsonNode> allKeys = Stream.concat(keys.stream(), parts).toList();
      collect(depth + 1, child, child.path("doc_count"), allKeys, metrics);
    }
  }
}
