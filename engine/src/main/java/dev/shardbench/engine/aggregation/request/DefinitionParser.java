package dev.shardbench.engine.aggregation.request;

import dev.shardbench.engine.index.DateMath;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.request.QueryParser;
import dev.shardbench.engine.request.QuerySpec;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the body of one aggregation, by its type. */
final class DefinitionParser {
  private static final String TYPES =
      "terms, histogram, date_histogram, range, date_range, filter, filters, missing, global, min, max, sum,"
          + " avg, stats, value_count, cardinality";

  private DefinitionParser() {}

  static Definition parse(String type, JsonValue json, List<AggregationRequest> children) {
    return switch (type) {
      case "terms" -> TermsParser.parse(json, children);
      case "histogram" -> HistogramParser.ofNumbers(json, children);
      case "date_histogram" -> HistogramParser.ofDates(json, children);
      case "range" -> ranges(json.object("field", "missing", "format", "keyed", "ranges"), false);
      case "date_range" ->
          ranges(json.object("field", "missing", "format", "time_zone", "keyed", "ranges"), true);
      case "filter" -> new Definition.Filter(QueryParser.parse(json));
      case "filters" ->
          filters(json.object("filters", "other_bucket", "other_bucket_key", "keyed"));
      case "missing" -> new Definition.Missing(source(json.object("field", "missing")));
      case "global" -> global(json);
      case "min" -> metric(json, Statistic.MIN);
      case "max" -> metric(json, Statistic.MAX);
      case "sum" -> metric(json, Statistic.SUM);
      case "avg" -> metric(json, Statistic.AVG);
      case "value_count" -> metric(json, Statistic.COUNT);
      case "stats" -> metric(json, Statistic.values());
      case "cardinality" -> cardinality(json.object("field", "missing", "precision_threshold"));
      default ->
          throw json.invalid(
              "unknown or unsupported aggregation [" + type + "]; supported: " + TYPES);
    };
  }

  static ValuesSource source(JsonObject body) {
    return new ValuesSource(
        body.required("field").scalar(),
        scalar(body, "missing"),
        scalar(body, "format"),
        body.optional("time_zone").map(zone -> zone.as(DateMath::zone)).orElse(ZoneOffset.UTC));
  }

  static @Nullable Scalar scalar(JsonObject body, String key) {
    return body.optional(key).map(JsonValue::scalar).orElse(null);
  }

  private static Definition global(JsonValue json) {
    json.object().allowOnly();
    return new Definition.Global();
  }

  private static Definition metric(JsonValue json, Statistic... statistics) {
    return new Definition.Metric(
        source(json.object("field", "missing", "format")), List.of(statistics));
  }

  /** The count is exact, which meets any precision. */
  private static Definition cardinality(JsonObject body) {
    body.integerAtLeast("precision_threshold", 0, 0);
    return new Definition.Cardinality(source(body));
  }

  private static Definition ranges(JsonObject body, boolean ofDates) {
    List<Definition.Range> ranges = new ArrayList<>();
    for (JsonValue element : body.required("ranges").oneOrMany()) {
      JsonObject range = element.object("key", "from", "to");
      String key = range.optional("key").map(JsonValue::text).orElse(null);
      ranges.add(new Definition.Range(key, scalar(range, "from"), scalar(range, "to")));
    }
    if (ranges.isEmpty()) {
      throw body.invalid("[ranges] cannot be empty");
    }
    return new Definition.Ranges(
        source(body), ofDates, body.bool("keyed", false), List.copyOf(ranges));
  }

  private static Definition filters(JsonObject body) {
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
    return new Definition.Filters(
        List.copyOf(queries), hasOther, List.copyOf(keys), body.bool("keyed", true) && named);
  }
}
