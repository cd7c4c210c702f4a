package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.request.QuerySpec;
import java.util.List;

/** {@code missing}: the documents with no value in a field. */
record MissingAggregation(ValuesSource source) implements SingleBucketAggregation {
  static MissingAggregation parse(JsonValue json) {
    return new MissingAggregation(ValuesSource.parse(json.object("field", "missing")));
  }

  @Override
  public QuerySpec query(IndexMapping mapping) {
    boolean mapped = BoundField.mapped(source, mapping) != null;
    if (source.missing() != null) {
      return new QuerySpec.MatchNone();
    }
    List<QuerySpec> none = List.of();
    return mapped
        ? new QuerySpec.Bool(none, none, none, List.of(new QuerySpec.Exists(source.field())), null)
        : new QuerySpec.MatchAll();
  }
}
