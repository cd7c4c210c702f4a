package dev.shardbench.engine.search;

import dev.shardbench.engine.aggregation.Aggregations;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.UnsupportedException;
import dev.shardbench.engine.request.Deadline;
import dev.shardbench.engine.request.HitsRequest;
import dev.shardbench.engine.request.QueryParser;
import dev.shardbench.engine.request.QuerySpec;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The body of a search. */
public record SearchRequest(
    QuerySpec query, HitsRequest hits, @Nullable Aggregations aggregations, Deadline deadline) {

  /** Its timeout runs from {@code startNanos}. */
  public static SearchRequest parse(JsonValue json, long startNanos) {
    return UnsupportedException.namingAll(json, each -> parseOnce(each, startNanos));
  }

  /** For a page after the first. A scroll aggregates only once. */
  SearchRequest following(boolean scrolls) {
    return new SearchRequest(query, hits.following(), scrolls ? null : aggregations, deadline);
  }

  private static SearchRequest parseOnce(JsonValue json, long startNanos) {
    JsonObject body =
        json.object()
            .allowOnly(
                Map.of(
                    "script_fields", "{}",
                    "runtime_mappings", "{}",
                    "docvalue_fields", "[]",
                    "version", "false",
                    "seq_no_primary_term", "false",
                    "explain", "false",
                    "profile", "false",
                    "terminate_after", "0"),
                "query",
                "from",
                "size",
                "sort",
                "search_after",
                "collapse",
                "_source",
                "fields",
                "stored_fields",
                "track_total_hits",
                "track_scores",
                "timeout",
                "aggs",
                "aggregations");
    Optional<JsonValue> aggs = body.either("aggs", "aggregations");
    return new SearchRequest(
        body.optional("query").map(QueryParser::parse).orElseGet(QuerySpec.MatchAll::new),
        HitsRequest.parse(body),
        aggs.map(Aggregations::parse)
            .filter(aggregations -> !aggregations.requests().isEmpty())
            .orElse(null),
        body.optional("timeout")
            .map(timeout -> Deadline.parse(timeout, startNanos))
            .orElse(Deadline.NONE));
  }
}
