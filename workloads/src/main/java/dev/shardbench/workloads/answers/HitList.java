package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The {@code hits} object of a response or a {@code top_hits}, with the request that shaped it. */
record HitList(JsonNode request, JsonNode hits) {
  /** From the first of these on, a sort depends on the shard layout. */
  private static final Set<String> LAYOUT_SORTS = Set.of("_score", "_doc", "_shard_doc");

  /** What servers put for a document with no value; it differs by version and field type. */
  private static final Set<String> NO_VALUE =
      Set.of(
          "Infinity",
          "-Infinity",
          "2147483647",
          "-2147483648",
          "9223372036854775807",
          "-9223372036854775808");

  static JsonNode total(JsonNode hits) {
    JsonNode total = hits.path("total");
    return total.isObject() ? total.path("value") : total;
  }

  boolean hasExactTotal() {
    return total(hits).isNumber() && hits.path("total").path("relation").asText("eq").equals("eq");
  }

  /** The sort's fields, as far as they order hits alike on any layout. */
  List<String> sortFields() {
    return Clauses.oneOrMany(request.path("sort")).stream()
        .map(Clauses::subject)
        .takeWhile(field -> !LAYOUT_SORTS.contains(field))
        .toList();
  }

  Page page(int sortValues) {
    List<Page.Item> items = new ArrayList<>();
    for (JsonNode hit : hits.path("hits")) {
      ArrayNode order = JsonNodeFactory.instance.arrayNode();
      hit.path("sort")
          .valueStream()
          .limit(sortValues)
          .forEach(
              value ->
                  order.add(NO_VALUE.contains(value.asText()) ? NullNode.getInstance() : value));
      String nested = hit.has("_nested") ? " " + hit.get("_nested") : "";
      items.add(new Page.Item(order, "_id " + hit.path("_id").asText() + nested, hit));
    }
    long from = request.path("from").asLong();
    boolean more = !hasExactTotal() || from + items.size() < total(hits).asLong();
    boolean unique = sortFields().subList(0, sortValues).contains("_id");
    return new Page(items, from > 0 && !unique, more && !unique);
  }

  /** Otherwise an id names no one hit: two indices may both have a document 1. */
  boolean isFromOneIndex() {
    return hits.path("hits").valueStream().map(hit -> hit.path("_index")).distinct().count() < 2;
  }

  /** A collapsed hit stands for its group, and any hit that ties with it could. */
  boolean isCollapsed() {
    return request.has("collapse");
  }
}
