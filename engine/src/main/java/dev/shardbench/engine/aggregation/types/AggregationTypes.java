package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.request.Statistic;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;

/** The registry of the types of aggregation, by their names in a request. */
final class AggregationTypes {
  private interface Parser {
    Aggregation parse(JsonValue body, List<AggregationRequest> children);
  }

  private static final Map<String, Parser> PARSERS = new TreeMap<>();

  static {
    PARSERS.put("terms", TermsAggregation::parse);
    PARSERS.put("histogram", HistogramAggregation::parse);
    PARSERS.put("date_histogram", DateHistogramAggregation::parse);
    PARSERS.put("multi_terms", MultiTermsAggregation::parse);
    add("significant_terms", SignificantTermsAggregation::parse);
    add("auto_date_histogram", AutoDateHistogramAggregation::parse);
    add("composite", CompositeAggregation::parse);
    add("range", RangeAggregation::ofNumbers);
    add("date_range", RangeAggregation::ofDates);
    add("filters", FiltersAggregation::parse);
    add("filter", FilterAggregation::parse);
    add("missing", MissingAggregation::parse);
    add("global", GlobalAggregation::parse);
    add("min", body -> StatsAggregation.parse(body, Statistic.MIN));
    add("max", body -> StatsAggregation.parse(body, Statistic.MAX));
    add("sum", body -> StatsAggregation.parse(body, Statistic.SUM));
    add("avg", body -> StatsAggregation.parse(body, Statistic.AVG));
    add("value_count", body -> StatsAggregation.parse(body, Statistic.COUNT));
    add("stats", body -> StatsAggregation.parse(body, Statistic.values()));
    add("cardinality", CardinalityAggregation::parse);
    add("percentiles", PercentilesAggregation::parse);
  }

  private AggregationTypes() {}

  private static void add(String type, Function<JsonValue, Aggregation> parser) {
    PARSERS.put(type, (body, children) -> parser.apply(body));
  }

  /** Parses the member of {@code aggregation} that is named after its type. */
  static Aggregation parse(JsonObject aggregation, String type, List<AggregationRequest> children) {
    Parser parser = PARSERS.get(type);
    if (parser == null) {
      String known = String.join(", ", PARSERS.keySet());
      throw aggregation.unsupported(
          "unknown or unsupported aggregation [" + type + "]; supported: " + known,
          node -> {
            node.remove(type);
            node.putObject("filter").putObject("match_all");
          });
    }
    return parser.parse(Objects.requireNonNull(aggregation.members().get(type)), children);
  }
}
