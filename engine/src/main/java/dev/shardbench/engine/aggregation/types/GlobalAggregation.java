package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.request.QuerySpec;

/** {@code global}: every document, whatever the query. */
record GlobalAggregation() implements SingleBucketAggregation {
  static GlobalAggregation parse(JsonValue json) {
    json.object().allowOnly();
    return new GlobalAggregation();
  }

  @Override
  public QuerySpec query(IndexMapping mapping) {
    return new QuerySpec.MatchAll();
  }

  @Override
  public boolean ignoresQuery() {
    return true;
  }
}
