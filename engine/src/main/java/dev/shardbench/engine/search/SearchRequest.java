package dev.shardbench.engine.search;

import dev.shardbench.engine.aggregation.Aggregations;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.request.HitsRequest;
import dev.shardbench.engine.request.QueryParser;
import dev.shardbench.engine.request.QuerySpec;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The body of a search. */
public record SearchRequest(
    QuerySpec query, HitsRequest hits, @Nullable Aggregations aggregations) {
  public static SearchRequest parse(JsonValue json) {
    JsonObject body =
        json.object(
            "query",
            "from",
            "size",
            "sort",
            "_source",
            "fields",
            "track_total_hits",
            "track_scores",
            "aggs",
            "aggregations");
    Optional<JsonValue> aggs = body.either("aggs", "aggregations");
    return new SearchRequest(
        body.optional("query").map(QueryParser::parse).orElseGet(QuerySpec.MatchAll::new),
        HitsRequest.parse(body),
        aggs.map(Aggregations::parse)
            .filter(aggregations -> !aggregations.requests().isEmpty())
            .orElse(null));
  }
}
