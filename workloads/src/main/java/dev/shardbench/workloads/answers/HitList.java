package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.FloatNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.workloads.search.SearchBody;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The {@code hits} object of a response, a {@code top_hits} or inner hits.
 *
 * @param request the body or settings that shaped it
 */
record HitList(JsonNode request, JsonNode hits, Page.LookUp lookUp) {
  static final String SCORE = "_score";

  /** From the first of these on, a sort depends on how the documents were loaded. */
  private static final Set<String> DOCUMENT_ORDER = Set.of("_doc", "_shard_doc");

  /** What servers put for a document with no value; it differs by version and field type. */
  private static final Set<String> NO_VALUE =
      Set.of(
          "Infinity",
          "-Infinity",
          "2147483647",
          "-2147483648",
          "9223372036854775807",
          "-9223372036854775808");

  private static final int DEFAULT_TOTAL_LIMIT = 10_000;

  HitList(JsonNode request, JsonNode hits) {
    this(request, hits, Page.LookUp.NONE);
  }

  /** Missing if the total was not tracked. */
  static JsonNode total(JsonNode hits) {
    JsonNode total = hits.path("total");
    JsonNode value = total.isObject() ? total.path("value") : total;
    return value.asLong() < 0 ? MissingNode.getInstance() : value;
  }

  static boolean hasExactTotal(JsonNode hits) {
    return total(hits).isNumber() && hits.at("/total/relation").asText("eq").equals("eq");
  }

  /** At exactly its limit, a server calls a total exact for some queries and not for others. */
  boolean totalIsAtLimit() {
    JsonNode limit = request.path("track_total_hits");
    return total(hits).asLong() == (limit.isMissingNode() ? DEFAULT_TOTAL_LIMIT : limit.asLong());
  }

  /** The fields and {@code _score} by which hits are ordered, as far as ties cannot swap. */
  List<String> sortKeys() {
    List<JsonNode> sort = SearchBody.oneOrMany(request.path("sort"));
    Stream<String> keys = sort.isEmpty() ? Stream.of(SCORE) : sort.stream().map(Clauses::subject);
    return keys.takeWhile(key -> !DOCUMENT_ORDER.contains(key)).toList();
  }

  Page page() {
    List<String> keys = sortKeys();
    List<Page.Item> items = hits.path("hits").valueStream().map(hit -> item(hit, keys)).toList();
    long from = request.path("from").asLong();
    boolean more = !hasExactTotal(hits) || from + items.size() < total(hits).asLong();
    boolean unique = keys.contains("_id") && !keys.contains(SCORE);
    return new Page(items, from > 0 && !unique, more && !unique, lookUp);
  }

  private static Page.Item item(JsonNode hit, List<String> keys) {
    List<JsonNode> order = new ArrayList<>();
    for (String key : keys) {
      JsonNode value = hit.path("sort").path(order.size());
      if (key.equals(SCORE)) {
        order.add(FloatNode.valueOf((value.isNumber() ? value : hit.path(SCORE)).floatValue()));
      } else {
        order.add(NO_VALUE.contains(value.asText()) ? NullNode.getInstance() : value);
      }
    }
    String nested = hit.has("_nested") ? " " + hit.get("_nested") : "";
    return new Page.Item(order, "_id " + hit.path("_id").asText() + nested, hit);
  }

  /** Whether an id names one hit. Two indices may both have a document 1. */
  boolean idsIdentify() {
    return hits.path("hits").valueStream().allMatch(hit -> hit.has("_id"))
        && hits.path("hits").valueStream().map(hit -> hit.path("_index")).distinct().count() < 2;
  }

  /** The field whose groups the hits stand for; empty if they are not collapsed. */
  String collapsedBy() {
    return request.at("/collapse/field").asText();
  }
}
