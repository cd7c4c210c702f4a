package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.reduce.Bucket;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.request.QueryParser;
import dev.shardbench.engine.request.QuerySpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * {@code filters}.
 *
 * @param keys one per bucket, the other bucket's last; empty if the filters are anonymous
 */
record FiltersAggregation(
    List<QuerySpec> queries, boolean hasOtherBucket, List<String> keys, boolean keyed)
    implements BucketAggregation {

  static FiltersAggregation parse(JsonValue json) {
    JsonObject body = json.object("filters", "other_bucket", "other_bucket_key", "keyed");
    JsonValue filters = body.required("filters");
    boolean named = !filters.node().isArray();
    boolean hasOther = body.bool("other_bucket", body.has("other_bucket_key"));
    List<String> keys = new ArrayList<>();
    List<QuerySpec> queries = new ArrayList<>();
    if (named) {
      Map<String, JsonValue> byKey = new TreeMap<>(filters.object().members());
      keys.addAll(byKey.keySet());
      byKey.values().forEach(query -> queries.add(QueryParser.parse(query)));
    } else {
      filters.list().forEach(query -> queries.add(QueryParser.parse(query)));
    }
    if (queries.isEmpty()) {
      throw body.invalid("[filters] cannot be empty");
    }
    if (named && hasOther) {
      String otherKey = body.optional("other_bucket_key").map(JsonValue::text).orElse("_other_");
      if (keys.contains(otherKey)) {
        throw body.invalid("the other bucket and a filter both have the key [" + otherKey + "]");
      }
      keys.add(otherKey);
    }
    return new FiltersAggregation(
        List.copyOf(queries), hasOther, List.copyOf(keys), body.bool("keyed", true) && named);
  }

  @Override
  public Bucketing bucketing(Binder binder) throws IOException {
    return binder.filters(queries, hasOtherBucket);
  }

  @Override
  public void reduce(ShardPartials partials, AggregationWriter out) throws IOException {
    out.startBuckets(partials, keyed, width());
    for (int code = 0; code < width(); code++) {
      out.startBucket(keyed, keys.isEmpty() ? null : keys.get(code));
      out.endBucket(partials, Bucket.at(code, partials.all()));
    }
    out.endBuckets(keyed);
  }

  @Override
  public boolean returnsEveryBucket() {
    return true;
  }

  @Override
  public long fixedBuckets(long inEachBucket) {
    return width() * (1 + inEachBucket);
  }

  private int width() {
    return queries.size() + (hasOtherBucket ? 1 : 0);
  }
}
