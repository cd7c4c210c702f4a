package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.ExperimentRun;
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

  List<Sample> samples(Metric metric) {
    return timedSamples().stream().filter(each -> Double.isFinite(each.value(metric))).toList();
  }

  double[] values(Metric metric) {
    return samples(metric).stream().mapToDouble(sample -> sample.value(metric)).toArray();
  }

  /** Whether every value has a logarithm, which a ratio needs. */
  boolean allPositive(Metric metric) {
    return Arrays.stream(values(metric)).allMatch(value -> value > 0);
  }

  /**
   * The mean of the samples; empty after a problem. It is geometric where a ratio would be one of
   * geometric means.
   */
  public OptionalDouble value(Metric metric) {
    double[] values = values(metric);
    if (measurement.problem() != null || values.length == 0) {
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
    return experiment.traffic() != null && experiment.traffic().rate() != null;
  }

  /** At a fixed rate, the samples of this variant's mix, which tell whether it held the rate. */
  public List<Sample> mixSamples() {
    return !atFixedRate()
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
