package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An aggregation of a request, or the request itself as the parent of its aggregations. */
record Aggregation(JsonNode definition) {
  private static final Set<String> NOT_TYPES = Set.of("aggs", "aggregations", "meta");
  private static final int DEFAULT_SIZE = 10;
  private static final int DEFAULT_PRECISION_THRESHOLD = 3000;

  /** More terms than a shard can return. Servers size their queues by the terms that they have. */
  private static final int EVERY_TERM = 1_000_000_000;

  /** A copy of the body in which no shard holds back a term. */
  static JsonNode untruncated(JsonNode body) {
    JsonNode copy = body.deepCopy();
    new Aggregation(copy).removeTruncation();
    return copy;
  }

  private void removeTruncation() {
    for (Aggregation child : children().values()) {
      boolean exactAlready = child.orderedBy().equals("_key") && !child.dropsRareTerms();
      if (child.isTerms() && !exactAlready && child.settings() instanceof ObjectNode settings) {
        settings.put("shard_size", EVERY_TERM).remove("shard_min_doc_count");
      }
      child.removeTruncation();
    }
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
    return definition
        .propertyStream()
        .map(Map.Entry::getKey)
        .filter(key -> !NOT_TYPES.contains(key))
        .findFirst()
        .orElse("");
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
  Tolerance tolerance(String value, MappedFields fields) {
    return switch (value.equals("value") ? type() : value) {
      case "value_count", "count", "doc_count" -> Tolerance.exact();
      case "min", "max" -> fields.loosened(fields.valueTolerance(field()));
      case "key", "from", "to" -> fields.valueTolerance(field());
      case "cardinality" -> new Tolerance.Cardinality(precisionThreshold());
      default -> fields.sumTolerance(field());
    };
  }

  long precisionThreshold() {
    return settings().path("precision_threshold").asLong(DEFAULT_PRECISION_THRESHOLD);
  }
}
