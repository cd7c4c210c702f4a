package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.request.QueryParser;
import dev.shardbench.engine.request.QuerySpec;

/** {@code filter}. */
record FilterAggregation(QuerySpec filter) implements SingleBucketAggregation {
  static FilterAggregation parse(JsonValue json) {
    return new FilterAggregation(QueryParser.parse(json));
  }

  @Override
  public QuerySpec query(IndexMapping mapping) {
    return filter;
  }
}
