package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.TrafficPlan;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.run.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.apache.commons.math3.stat.StatUtils;

/** One request on one variant, with the experiment or sweep point that it belongs to. */
public record ComparisonSide(
    ExperimentRun experiment,
    RequestRun requestRun,
    VariantRun variantRun,
    Measurement measurement) {

  /** Ten calls are then slower than p99. */
  private static final int MIN_CALLS_FOR_TAIL = 1000;

  /** Every side of an experiment, by request and then by variant. */
  public static List<ComparisonSide> all(ExperimentRun experiment) {
    List<ComparisonSide> sides = new ArrayList<>();
    for (RequestRun request : experiment.requests()) {
      for (VariantRun variant : experiment.variants()) {
        request
            .measurement(variant.name())
            .ifPresent(found -> sides.add(new ComparisonSide(experiment, request, variant, found)));
      }
    }
    return sides;
  }

  public String name() {
    return variantRun.name();
  }

  public String request() {
    return requestRun.name();
  }

  /** The samples of the highest stage, which are the only ones that a verdict uses. */
  private List<Sample> lastStage() {
    int last = measurement.samples().stream().mapToInt(Sample::stage).max().orElse(0);
    return measurement.samples().stream().filter(sample -> sample.stage() == last).toList();
  }

  public boolean hasEarlierStage() {
    return lastStage().size() < measurement.samples().size();
  }

  /** The samples of the highest stage in which a call was timed. */
  public List<Sample> timedSamples() {
    return lastStage().stream()
        .filter(sample -> sample.calls() > 0 && sample.value(Metric.TIME) > 0)
        .filter(sample -> Double.isFinite(sample.value(Metric.TIME)))
        .toList();
  }

  /** Those that have a value of the metric. */
  List<Sample> samples(Metric metric) {
    return percentile(metric)
        .map(
            percentile ->
                percentile.byRound(
                    timedSamples().stream().filter(each -> each.histogram() != null).toList(),
                    metric))
        .orElseGet(() -> stored(metric));
  }

  private List<Sample> stored(Metric metric) {
    return timedSamples().stream().filter(each -> Double.isFinite(each.value(metric))).toList();
  }

  /** Empty for any other metric, and for the p95 that format 1 stored with each round. */
  Optional<Percentile> percentile(Metric metric) {
    String histogram = measurement.histogram();
    return histogram == null || metric.percent().isEmpty() || !stored(metric).isEmpty()
        ? Optional.empty()
        : Optional.of(new Percentile(Histograms.decode(histogram), metric.percent().getAsDouble()))
            .filter(each -> each.all().getTotalCount() > 0);
  }

  public long calls() {
    return timedSamples().stream().mapToLong(Sample::calls).sum();
  }

  /** Fewer than its calls where there are strata. */
  public long callsInPercentiles() {
    return percentile(Metric.P50).map(each -> each.all().getTotalCount()).orElse(0L);
  }

  /** Whether there is enough of a metric that not every side has. */
  boolean canCompare(Metric metric) {
    return metric.percent().isPresent()
        ? calls() >= MIN_CALLS_FOR_TAIL
        : metric.is(Metric.HIGHEST_RATE) || !stored(metric).isEmpty();
  }

  double[] values(Metric metric) {
    return samples(metric).stream().mapToDouble(sample -> sample.value(metric)).toArray();
  }

  /** Whether every value has a logarithm, which a ratio needs. */
  boolean allPositive(Metric metric) {
    return Arrays.stream(values(metric)).allMatch(value -> value > 0);
  }

  /**
   * A percentile of all calls, or else the mean of the samples; empty after a problem. The mean is
   * geometric where a ratio would be one of geometric means.
   */
  public OptionalDouble value(Metric metric) {
    if (measurement.problem() != null || (metric.is(Metric.HIGHEST_RATE) && lacksHighestRate())) {
      return OptionalDouble.empty();
    }
    Optional<Percentile> percentile = percentile(metric);
    if (percentile.isPresent()) {
      return OptionalDouble.of(percentile.get().nanos());
    }
    double[] values = values(metric);
    if (values.length == 0) {
      return OptionalDouble.empty();
    }
    boolean geometric =
        requestRun.metrics().stream().noneMatch(own -> own.is(metric) && own.additive())
            && metric.use() != Metric.Use.SHOWN
            && allPositive(metric);
    return OptionalDouble.of(geometric ? StatUtils.geometricMean(values) : StatUtils.mean(values));
  }

  /** Whether this is all the calls of an experiment under load, taken together. */
  public boolean isMix() {
    return experiment.traffic() != null && request().equals(TrafficPlan.MIX);
  }

  /** Whether times run from each call's planned start, and so are latencies. */
  public boolean atFixedRate() {
    return experiment.traffic() != null && experiment.traffic().hasPlannedStarts();
  }

  /** Whether each call is a whole load into a fresh index. */
  public boolean isIngest() {
    return requestRun.metrics().contains(Metric.TIME_UNTIL_SETTLED);
  }

  /** Calls a second or, for an ingest, documents. */
  public OptionalDouble rate() {
    if (experiment.traffic() != null) {
      OptionalDouble highest = value(Metric.HIGHEST_RATE);
      return experiment.traffic().limit() != null && isMix() ? highest : value(Metric.THROUGHPUT);
    }
    double each = isIngest() ? counter("documents_written").orElse(0) : 1;
    return value(Metric.TIME).stream().map(nanos -> each * 1e9 / nanos).findFirst();
  }

  /** The rounds of a search for the highest rate that found none. */
  public List<Sample> roundsWithoutRate() {
    return isMix() && requireNonNull(experiment.traffic()).limit() != null
        ? timedSamples().stream().filter(each -> each.saturation() != Saturation.NONE).toList()
        : List.of();
  }

  /** Whether half of the rounds or more found no highest rate. */
  public boolean lacksHighestRate() {
    return !roundsWithoutRate().isEmpty()
        && 2 * roundsWithoutRate().size() >= timedSamples().size();
  }

  /** Why rounds found no highest rate, as a clause to follow the variant's name. */
  public String whyNoHighestRate() {
    return roundsWithoutRate().stream().anyMatch(each -> each.saturation() == Saturation.DRIVER)
        ? "has no highest rate, since Shardbench's own driver was the limit: it could not send its calls on time. Give it more processor, or a machine of its own"
        : "keeps the latency limit at no rate";
  }

  /** At a fixed rate, the samples of this variant's mix, which tell whether it held the rate. */
  public List<Sample> mixSamples() {
    return experiment.traffic() == null || experiment.traffic().rate() == null
        ? List.of()
        : all(experiment).stream()
            .filter(each -> each.isMix() && each.name().equals(name()))
            .flatMap(mix -> mix.lastStage().stream())
            .toList();
  }

  public List<Sample> saturatedSamples() {
    return mixSamples().stream().filter(each -> each.saturation() != Saturation.NONE).toList();
  }

  public boolean saturated() {
    return !saturatedSamples().isEmpty();
  }

  public boolean limitedByDriver() {
    return mixSamples().stream().anyMatch(each -> each.saturation() == Saturation.DRIVER);
  }

  public OptionalDouble counter(String name) {
    Double value = measurement.counters().get(name);
    return value == null || !Double.isFinite(value)
        ? OptionalDouble.empty()
        : OptionalDouble.of(value);
  }

  public boolean refused() {
    return measurement.problem() != null && measurement.problem().kind() == Problem.Kind.REFUSED;
  }

  public boolean findsNothing() {
    return measurement.problem() != null && measurement.problem().kind() == Problem.Kind.EMPTY;
  }

  public boolean refusedAsExpected() {
    return refused()
        && experiment.expectations().contains(new Expectation.MayBeRefused(request(), name()));
  }

  /** Whether this side alone makes the run invalid. */
  public boolean failed() {
    return measurement.problem() != null && !refusedAsExpected() && !findsNothing();
  }

  /** What went wrong, as a clause that names the variant. */
  public Optional<String> problem() {
    if (findsNothing()) {
      return Optional.of(name() + " finds nothing");
    }
    return Optional.ofNullable(measurement.problem())
        .map(problem -> name() + (refused() ? " was refused: " : " failed: ") + problem.message());
  }

  public Workload workload() {
    return Workload.of(experiment.name(), experiment.point(), request(), name());
  }

  double margin() {
    return Objects.requireNonNullElse(requestRun.margin(), experiment.margin());
  }
}
