package dev.shardbench.reports.verdict;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingDouble;

import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Sample.Outcome;
import dev.shardbench.reports.run.Timeline;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The rounds that were planned for one request on one variant, and the values that they give. */
public record SideRounds(Measurement measurement) {
  /** Those that a side has a value of, given enough calls. */
  public static final List<Metric> PERCENTILES =
      Stream.of("p25", "p50", "p75", "p90", "p95", "p99", "p99.9").map(Metric::percentile).toList();

  /** Those in which a call was timed. */
  List<Sample> timed() {
    return measurement.samples().stream()
        .filter(each -> each.outcome() == Outcome.MEASURED && each.calls() > 0)
        .filter(each -> each.value(Metric.TIME) > 0 && Double.isFinite(each.value(Metric.TIME)))
        .toList();
  }

  public int planned() {
    return measurement.samples().size() - count(Outcome.SUPERSEDED);
  }

  public int count(Outcome outcome) {
    return (int) measurement.samples().stream().filter(each -> each.outcome() == outcome).count();
  }

  /** Whether most rounds of a mix drew no call of it. */
  public boolean isRare() {
    return 2 * count(Outcome.NOT_DRAWN) > planned();
  }

  public long calls() {
    return timed().stream().mapToLong(Sample::calls).sum();
  }

  /** Of a mix's rounds that count. */
  public List<Timeline> timelines() {
    return measurement.samples().stream()
        .filter(each -> each.outcome().counts())
        .flatMap(each -> Stream.ofNullable(each.timeline()))
        .toList();
  }

  public OptionalDouble slowestNanos() {
    return Stream.ofNullable(measurement.histogram())
        .mapToDouble(each -> (double) Histograms.decode(each).getMaxValue())
        .findFirst();
  }

  /** The longest time from a block's last event until green; empty unless every block has one. */
  public OptionalDouble greenNanos() {
    return timelines().stream()
        .mapToDouble(
            each ->
                Optional.ofNullable(each.recovery())
                    .map(Timeline.Recovery::greenMillis)
                    .map(millis -> 1e6 * millis)
                    .orElse(Double.NaN))
        .max()
        .stream()
        .filter(Double::isFinite)
        .findFirst();
  }

  /** The metric's value in each timed round that has one, by the round's number. */
  public Map<Integer, Double> byRound(Metric metric) {
    Map<Integer, Double> values = new HashMap<>();
    for (Sample each : timed()) {
      if (Double.isFinite(each.value(metric))) {
        values.put(each.round(), each.value(metric));
      }
    }
    return values;
  }

  /** Those whose value of the metric counts. */
  List<Sample> samples(Metric metric) {
    Optional<Percentile> percentile = percentile(metric);
    if (percentile.isEmpty()) {
      return stored(metric);
    }
    List<Sample> withHistogram = timed().stream().filter(each -> each.histogram() != null).toList();
    return percentile.get().byRound(withHistogram, metric);
  }

  double[] sampleValues(Metric metric) {
    return samples(metric).stream().mapToDouble(sample -> sample.value(metric)).toArray();
  }

  /** A round with no timed call has a rate all the same. */
  List<Sample> stored(Metric metric) {
    return (metric.unit() == Metric.Unit.PER_SECOND ? measurement.samples() : timed())
        .stream()
            .filter(each -> each.outcome().counts() && Double.isFinite(each.value(metric)))
            .toList();
  }

  /** Empty for any other metric, and for a percentile that was stored with each round. */
  Optional<Percentile> percentile(Metric metric) {
    return metric.percent().isEmpty() || !stored(metric).isEmpty()
        ? Optional.empty()
        : Percentile.of(measurement.histogram(), metric);
  }

  /** The fewest calls that give a value of the metric. */
  public static long minCalls(Metric metric) {
    return Percentile.minCalls(metric, JudgingRules.SLOWER_CALLS);
  }

  /** Of the service times, where the others are latencies. By name, for those with enough calls. */
  public Map<String, Double> servicePercentiles() {
    return percentiles(measurement.serviceHistogram());
  }

  private static Map<String, Double> percentiles(@Nullable String histogram) {
    Map<String, Double> values = new HashMap<>();
    Histogram all = Percentile.of(histogram, Metric.P50).map(Percentile::all).orElse(null);
    for (Metric each : PERCENTILES) {
      if (all != null && all.getTotalCount() >= minCalls(each)) {
        values.put(each.name(), new Percentile(all, each.percent().orElseThrow()).nanos());
      }
    }
    return values;
  }

  /** By name: each percentile over all calls, and the mean of each of these metrics. */
  Map<String, Double> values(List<Metric> metrics) {
    if (measurement.problem() != null) {
      return Map.of();
    }
    Map<String, Double> values = percentiles(measurement.histogram());
    for (Metric metric : metrics) {
      List<Sample> samples = stored(metric);
      if (!samples.isEmpty()
          && !(metric.equals(Metric.HIGHEST_RATE) && whyNoHighestRate().isPresent())) {
        values.put(metric.name(), mean(samples, metric));
      }
    }
    return values;
  }

  /**
   * Averages as a ratio does: an additive metric within each launch and index build, and then
   * geometrically.
   */
  private static double mean(List<Sample> samples, Metric metric) {
    Function<Sample, List<Integer>> key =
        each -> List.of(each.indexBuild(), each.launch(), metric.additive() ? 0 : each.round());
    Map<List<Integer>, DoubleSummaryStatistics> groups =
        samples.stream().collect(groupingBy(key, summarizingDouble(each -> each.value(metric))));
    double logs =
        groups.values().stream()
            .mapToDouble(group -> group.getCount() * Math.log(group.getAverage()))
            .sum();
    return groups.size() == 1
            || !Double.isFinite(logs)
            || (metric.use() == Metric.Use.SHOWN && !metric.additive())
        ? samples.stream().collect(averagingDouble(each -> each.value(metric)))
        : Math.exp(logs / samples.size());
  }

  /** The rounds of a search for the highest rate in which the server had none. */
  int atNoRate() {
    return count(Outcome.REJECTED) + count(Outcome.OVER_LIMIT);
  }

  /** With those in which the driver was the limit. */
  int withoutRate() {
    return atNoRate() + count(Outcome.DRIVER_LIMITED);
  }

  /** Whether half of the rounds or more found no highest rate. */
  boolean lacksHighestRate() {
    return withoutRate() > 0 && withoutRate() >= timed().size();
  }

  /** Why its rounds give no highest rate, as a clause to follow the variant's name. */
  public Optional<String> whyNoHighestRate() {
    if (lacksHighestRate()) {
      return Optional.of(
          count(Outcome.DRIVER_LIMITED) > atNoRate()
              ? "has no highest rate, since Shardbench's own driver was the limit: it could not send its calls on time. Give it more processor, or a machine of its own"
              : noRate());
    }
    return stored(Metric.HIGHEST_RATE).size() == 1
        ? Optional.of("has no highest rate yet, since that needs two rounds and it had one")
        : Optional.empty();
  }

  /** Such as "keeps the latency limit at no rate in 2 of 5 rounds". */
  String noRate() {
    return (count(Outcome.REJECTED) > count(Outcome.OVER_LIMIT)
            ? "rejects calls (HTTP 429) at every rate"
            : "keeps the latency limit at no rate")
        + in(atNoRate());
  }

  /**
   * What a reader must know of the rounds that timed nothing, each as a clause to follow the
   * variant's name.
   */
  public List<String> remarks() {
    List<String> remarks = new ArrayList<>();
    if (atNoRate() > 0 && !lacksHighestRate()) {
      remarks.add(noRate());
    }
    discarded()
        .filter(any -> !lacksHighestRate() && !timed().isEmpty())
        .ifPresent(cause -> remarks.add("has rounds that are left out: " + cause));
    return remarks;
  }

  /** Why rounds were discarded, if any were. */
  Optional<String> discarded() {
    StringJoiner causes = new StringJoiner("; ");
    if (count(Outcome.WRITES_BEHIND) > 0) {
      double rate =
          measurement.samples().stream()
              .filter(each -> each.outcome() == Outcome.WRITES_BEHIND)
              .collect(averagingDouble(each -> each.value(Metric.WRITE_RATE)));
      String at = String.format(Locale.ROOT, ", at %,.1f/s", rate);
      causes.add("the writes fell behind" + in(count(Outcome.WRITES_BEHIND)) + at);
    }
    if (count(Outcome.DRIVER_LIMITED) > 0) {
      causes.add("Shardbench's own driver was the limit" + in(count(Outcome.DRIVER_LIMITED)));
    }
    if (count(Outcome.CLUSTER_CHANGED) > 0) {
      causes.add("the cluster's nodes changed");
    }
    return Optional.of(causes.toString()).filter(text -> !text.isEmpty());
  }

  private String in(int rounds) {
    return rounds == planned() ? "" : " in " + rounds + " of " + planned() + " rounds";
  }
}
