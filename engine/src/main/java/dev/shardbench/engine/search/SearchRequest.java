package dev.shardbench.engine.search;

import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.request.HitsRequest;
import dev.shardbench.engine.request.Query;
import dev.shardbench.engine.request.QueryParser;

/** The body of a search. */
public record SearchRequest(Query query, HitsRequest hits) {
  public static SearchRequest parse(byte[] json) {
    JsonObject body =
        JsonValue.parse(json, "")
            .object(
                "query",
                "from",
                "size",
                "sort",
                "_source",
                "fields",
                "track_total_hits",
                "track_scores");
    return new SearchRequest(
        body.optional("query").map(QueryParser::parse).orElseGet(Query.MatchAll::new),
        HitsRequest.parse(body));
  }
}
