package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.BoundField;
import dev.shardbench.engine.aggregation.bucketing.ValueFormat;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.Collector;
import dev.shardbench.engine.aggregation.collect.MetricCollector;
import dev.shardbench.engine.aggregation.collect.MetricStats;
import dev.shardbench.engine.aggregation.reduce.ShardPartial;
import dev.shardbench.engine.aggregation.reduce.SortValue;
import dev.shardbench.engine.aggregation.request.Statistic;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.json.JsonValue;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** {@code stats} if it has several statistics, and otherwise a single-value metric. */
record StatsAggregation(ValuesSource source, List<Statistic> statistics) implements Aggregation {

  static StatsAggregation parse(JsonValue json, Statistic... statistics) {
    return new StatsAggregation(
        ValuesSource.parse(json.object("field", "missing", "format")), List.of(statistics));
  }

  @Override
  public AggregationPlan plan(AggregationRequest request, PlanScope scope) {
    boolean onlyCounts = statistics.equals(List.of(Statistic.COUNT));
    BoundField.Use use = onlyCounts ? BoundField.Use.IDENTITY : BoundField.Use.ARITHMETIC;
    return new AggregationPlan.Metric(
        request.path(), scope.binder().field(source, use), statistics);
  }

  @Override
  public void reduce(ShardPartials partials, AggregationWriter out) throws IOException {
    MetricStats summary = summary(partials.all());
    boolean single = statistics.size() == 1;
    for (Statistic statistic : statistics) {
      String name = single ? "value" : name(statistic);
      double value = summary.get(statistic);
      if (statistic == Statistic.COUNT) {
        out.json.writeNumberField(name, summary.count());
      } else if (statistic != Statistic.SUM
          && Double.compare(value, MetricStats.EMPTY.get(statistic)) == 0) {
        out.json.writeNullField(name);
      } else {
        out.json.writeNumberField(name, value);
        if (!single && summary.count() > 0 && partials.format() instanceof ValueFormat.Booleans) {
          out.json.writeBooleanField(name + "_as_string", value != 0);
        } else if (single || summary.count() > 0) {
          out.text(
              single ? "value_as_string" : name + "_as_string", partials.format().format(value));
        }
      }
    }
  }

  @Override
  public SortValue sortValue(AggregationRequest request, OrderPath path) {
    if (statistics.size() == 1) {
      path.requireValue(request, "value");
      return new ByStatistic(statistics.get(0));
    }
    path.requireEndsAt(request);
    for (Statistic statistic : statistics) {
      if (name(statistic).equals(path.value())) {
        return new ByStatistic(statistic);
      }
    }
    throw path.invalid(
        "order by one of the values of [" + request.name() + "]: count, min, max, avg or sum");
  }

  private record ByStatistic(Statistic statistic) implements SortValue {
    @Override
    public double of(List<ShardPartial> partials) {
      return summary(partials).get(statistic);
    }

    @Override
    public double onShard(Collector collector, int owner) {
      return ((MetricCollector) collector).summary(owner).get(statistic);
    }
  }

  private static MetricStats summary(List<ShardPartial> partials) {
    MetricStats total = MetricStats.EMPTY;
    for (ShardPartial partial : partials) {
      total = total.plus(((MetricCollector) partial.collector()).summary(partial.owner()));
    }
    return total;
  }

  private static String name(Statistic statistic) {
    return statistic.name().toLowerCase(Locale.ROOT);
  }
}
