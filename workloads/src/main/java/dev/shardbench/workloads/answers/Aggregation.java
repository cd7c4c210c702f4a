package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An aggregation of a request, or the request itself as the parent of its aggregations. */
record Aggregation(JsonNode definition) {
  private static final Set<String> NOT_TYPES = Set.of("aggs", "aggregations", "meta");
  private static final int DEFAULT_SIZE = 10;
  private static final int DEFAULT_PRECISION_THRESHOLD = 3000;

  private static final int DEFAULT_COMPRESSION = 100;

  /** A copy of the body in which each shard returns up to {@code shardSize} terms, or more. */
  static JsonNode untruncated(JsonNode body, int shardSize) {
    JsonNode copy = body.deepCopy();
    new Aggregation(copy).removeTruncation(shardSize);
    return copy;
  }

  private void removeTruncation(int shardSize) {
    for (Aggregation child : children().values()) {
      boolean exactAlready = child.orderedBy().equals("_key") && !child.dropsRareTerms();
      if (child.isTerms() && !exactAlready && child.settings() instanceof ObjectNode settings) {
        settings.put("shard_size", Math.max(shardSize, settings.path("shard_size").asInt()));
        settings.remove("shard_min_doc_count");
      }
      child.removeTruncation(shardSize);
    }
  }

  /** Whether some {@code terms} below this one, at any depth, {@link #dropsRareTerms}. */
  boolean anyChildDropsRareTerms() {
    return children().values().stream()
        .anyMatch(
            each -> (each.isTerms() && each.dropsRareTerms()) || each.anyChildDropsRareTerms());
  }

  Map<String, Aggregation> children() {
    Map<String, Aggregation> children = new LinkedHashMap<>();
    nested().forEachEntry((name, child) -> children.put(name, new Aggregation(child)));
    return children;
  }

  /** The child under a name of the response, which {@code typed_keys} prefixes with a type. */
  @Nullable Aggregation child(String name) {
    JsonNode child =
        nested().get(nested().has(name) ? name : name.substring(name.indexOf('#') + 1));
    return child == null ? null : new Aggregation(child);
  }

  private JsonNode nested() {
    return definition.path(definition.has("aggs") ? "aggs" : "aggregations");
  }

  String type() {
    return Clauses.firstKey(definition, NOT_TYPES);
  }

  JsonNode settings() {
    return definition.path(type());
  }

  String field() {
    return settings().path("field").asText();
  }

  boolean isTerms() {
    return type().equals("terms") || type().equals("multi_terms");
  }

  /** These estimate, sample or truncate on each shard, and state no bound on their error. */
  boolean dependsOnLayout() {
    return type()
        .matches(
            "percentile.*|median_.*|boxplot|.*sampler|significant_.*|rare_terms|variable_width_histogram|geo.*_grid|categorize_text");
  }

  boolean isPipeline() {
    return settings().has("buckets_path") || type().equals("bucket_sort");
  }

  int size() {
    return settings().path("size").asInt(DEFAULT_SIZE);
  }

  /** The first criterion of a terms order: {@code _count}, {@code _key} or the path to a metric. */
  String orderedBy() {
    String criterion = Clauses.subject(firstOrder());
    return criterion.isEmpty() ? "_count" : criterion;
  }

  boolean isLargestFirst() {
    return orderedBy().equals("_count")
        && firstOrder().path("_count").asText("desc").equalsIgnoreCase("desc");
  }

  private JsonNode firstOrder() {
    JsonNode order = settings().path("order");
    return order.isArray() ? order.path(0) : order;
  }

  /** Then counts can fall short, or keys go missing, by more than the server states. */
  boolean dropsRareTerms() {
    return settings().path("min_doc_count").asLong() > 1
        || settings().path("shard_min_doc_count").asLong() > 1;
  }

  /** The tolerance for one value of this metric's result, such as {@code value} or {@code min}. */
  Tolerance tolerance(String value, JsonNode result, MappedFields fields) {
    return switch (value.equals("value") || value.equals("values") ? type() : value) {
      case "value_count", "count", "doc_count" -> Tolerance.exact();
      case "min", "max" -> fields.loosened(fields.valueTolerance(field()));
      case "key", "from", "to" -> fields.valueTolerance(field());
      case "cardinality" -> new Tolerance.Cardinality(precisionThreshold());
      case "percentile_ranks" -> fields.loosened(new Tolerance.Estimate(0, 40 * estimateError()));
      case "percentiles", "median_absolute_deviation", "q1", "q2", "q3", "lower", "upper" ->
          fields.loosened(estimate(result, fields));
      default -> fields.sumTolerance(field());
    };
  }

  /** Near 0 and for dates a relative error is useless, so the estimates' spread gives the scale. */
  private Tolerance estimate(JsonNode result, MappedFields fields) {
    JsonNode values = result.has("values") ? result.path("values") : result;
    Stream<JsonNode> estimates =
        values.valueStream().map(each -> each.isObject() ? each.path("value") : each);
    DoubleSummaryStatistics all =
        estimates.filter(JsonNode::isNumber).mapToDouble(JsonNode::asDouble).summaryStatistics();
    double spread = Math.max(0, all.getMax() - all.getMin());
    return fields.isDate(field()) && !type().equals("median_absolute_deviation")
        ? new Tolerance.Estimate(
            0, estimateError() * Math.max(spread, (double) Duration.ofDays(30).toMillis()))
        : new Tolerance.Estimate(estimateError(), estimateError() * spread / 5);
  }

  private double estimateError() {
    if (settings().has("hdr")) {
      return 2 * Math.pow(10, -settings().at("/hdr/number_of_significant_value_digits").asInt(3));
    }
    double compression = settings().findPath("compression").asDouble(DEFAULT_COMPRESSION);
    return Math.max(0.01, Math.min(0.25, 0.05 * DEFAULT_COMPRESSION / compression));
  }

  private long precisionThreshold() {
    return settings().path("precision_threshold").asLong(DEFAULT_PRECISION_THRESHOLD);
  }
}
