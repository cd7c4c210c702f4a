package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.LoadPlan;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.Round;
import dev.shardbench.reports.run.UnderLoad;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.run.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** One request on one variant, with the experiment or sweep point that it belongs to. */
public record Side(
    ExperimentRun experiment, String request, VariantRun setup, Measurement measurement) {

  /** Every side of an experiment, by request and then by variant. */
  public static List<Side> all(ExperimentRun experiment) {
    List<Side> sides = new ArrayList<>();
    for (RequestRun request : experiment.requests()) {
      for (VariantRun variant : experiment.variants()) {
        request
            .measurement(variant.name())
            .ifPresent(found -> sides.add(new Side(experiment, request.name(), variant, found)));
      }
    }
    return sides;
  }

  public String name() {
    return setup.name();
  }

  /** The rounds in which a call was timed. */
  public List<Round> timedRounds() {
    return measurement.rounds().stream()
        .filter(round -> round.calls() > 0)
        .filter(round -> round.meanNanos() > 0 && Double.isFinite(round.meanNanos()))
        .toList();
  }

  /** The geometric mean of the rounds, so that two sides' times divide to their ratio. */
  public OptionalDouble nanos() {
    return value(Metric.TIME);
  }

  /** The geometric mean of a metric's rounds; empty if a problem cut them short. */
  public OptionalDouble value(Metric metric) {
    if (measurement.problem() != null) {
      return OptionalDouble.empty();
    }
    return rounds(metric).stream()
        .mapToDouble(round -> Math.log(metric.value(round)))
        .average()
        .stream()
        .map(Math::exp)
        .findFirst();
  }

  List<Round> rounds(Metric metric) {
    return timedRounds().stream()
        .filter(round -> metric.value(round) > 0 && Double.isFinite(metric.value(round)))
        .toList();
  }

  /** Whether this is all the calls of an experiment under load, taken together. */
  public boolean isMix() {
    return experiment.load() != null && request.equals(LoadPlan.MIX);
  }

  /** Whether times run from each call's planned start, and so are latencies. */
  public boolean atFixedRate() {
    LoadPlan load = experiment.load();
    return load != null && load.rate() != null;
  }

  List<Metric> metrics() {
    if (isMix()) {
      return List.of(Metric.values());
    }
    return experiment.load() == null ? List.of(Metric.TIME) : List.of(Metric.TIME, Metric.P95);
  }

  /** What each round under load added to its mean. */
  public List<UnderLoad> loads() {
    return measurement.rounds().stream().flatMap(round -> Stream.ofNullable(round.load())).toList();
  }

  /**
   * The blocks of this variant's whole mix at a fixed rate, which tell whether it held that rate.
   */
  public List<UnderLoad> blocks() {
    return !atFixedRate()
        ? List.of()
        : all(experiment).stream()
            .filter(each -> each.isMix() && each.name().equals(name()))
            .flatMap(mix -> mix.loads().stream())
            .toList();
  }

  public List<UnderLoad> saturatedBlocks() {
    return blocks().stream()
        .filter(block -> block.saturation() != UnderLoad.Saturation.NONE)
        .toList();
  }

  public boolean saturated() {
    return !saturatedBlocks().isEmpty();
  }

  public boolean limitedByDriver() {
    return blocks().stream().anyMatch(block -> block.saturation() == UnderLoad.Saturation.DRIVER);
  }

  /** Bytes per call. */
  public OptionalDouble allocatedBytes() {
    return timedRounds().stream()
        .flatMap(round -> Stream.ofNullable(round.allocatedBytes()))
        .mapToDouble(Double::doubleValue)
        .filter(Double::isFinite)
        .average();
  }

  public OptionalDouble counter(String name) {
    Double value = measurement.counters().get(name);
    return value == null || !Double.isFinite(value)
        ? OptionalDouble.empty()
        : OptionalDouble.of(value);
  }

  public boolean refused() {
    Problem problem = measurement.problem();
    return problem != null && problem.kind() == Problem.Kind.REFUSED;
  }

  public boolean findsNothing() {
    Problem problem = measurement.problem();
    return problem != null && problem.kind() == Problem.Kind.EMPTY;
  }

  public boolean refusedAsExpected() {
    return refused()
        && experiment.expectations().contains(new Expectation.MayBeRefused(request, name()));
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
    return Workload.of(experiment.name(), experiment.point(), request, name());
  }

  double margin() {
    return experiment.requests().stream()
        .filter(each -> each.name().equals(request))
        .flatMap(each -> Stream.ofNullable(each.margin()))
        .findFirst()
        .orElse(experiment.margin());
  }

  List<Double> times() {
    return timedRounds().stream().map(Round::meanNanos).toList();
  }
}
