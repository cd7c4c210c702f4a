package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Sample.Outcome;
import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.run.WorkloadRun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One request on one variant, with the experiment or sweep point that it belongs to.
 *
 * @param mixSamples those of its variant's mix, which tell whether it held the rate
 * @param values the one value of each metric and percentile that it has, by name
 */
public record ComparisonSide(
    ExperimentRun experiment,
    RequestRun requestRun,
    VariantRun variantRun,
    Measurement measurement,
    List<Sample> mixSamples,
    Map<String, Double> values) {
  /**
   * Every side of an experiment, by request and then by variant, with the values of its own rounds.
   */
  static List<ComparisonSide> all(ExperimentRun experiment) {
    Map<String, List<Sample>> mixes = new HashMap<>();
    for (RequestRun request : experiment.requests()) {
      if (request.workload().part() == WorkloadRun.Part.MIX) {
        for (Measurement mix : request.measurements()) {
          Stream<Sample> counted = mix.samples().stream().filter(each -> each.outcome().counts());
          mixes.put(mix.variant(), counted.toList());
        }
      }
    }
    List<ComparisonSide> sides = new ArrayList<>();
    for (RequestRun request : experiment.requests()) {
      for (VariantRun variant : experiment.variants()) {
        Measurement found = request.measurement(variant.name()).orElse(null);
        if (found != null) {
          List<Sample> mix = mixes.getOrDefault(variant.name(), List.of());
          Map<String, Double> values = new SideRounds(found).values(request.metrics());
          sides.add(new ComparisonSide(experiment, request, variant, found, mix, values));
        }
      }
    }
    return sides;
  }

  ComparisonSide with(Map<String, Double> others) {
    return new ComparisonSide(experiment, requestRun, variantRun, measurement, mixSamples, others);
  }

  public String name() {
    return variantRun.name();
  }

  public String request() {
    return requestRun.name();
  }

  public WorkloadRun workload() {
    return requestRun.workload();
  }

  public WorkloadRun.Part part() {
    return workload().part();
  }

  /** Whether this is all the calls of an experiment under load, taken together. */
  public boolean isMix() {
    return part() == WorkloadRun.Part.MIX;
  }

  public SideRounds rounds() {
    return new SideRounds(measurement);
  }

  /** Empty after a problem, and where too little was measured. */
  public OptionalDouble value(Metric metric) {
    return finite(values.get(metric.name()));
  }

  /** Units of its workload a second. */
  public OptionalDouble rate() {
    return finite(
        workload().rate(name -> values.getOrDefault(name, counter(name).orElse(Double.NaN))));
  }

  public OptionalDouble counter(String name) {
    return finite(measurement.counters().get(name));
  }

  private static OptionalDouble finite(@Nullable Double value) {
    return value == null || !Double.isFinite(value)
        ? OptionalDouble.empty()
        : OptionalDouble.of(value);
  }

  /** Empty unless the experiment counts failed calls. */
  public Optional<ErrorRate> errors() {
    return ErrorRate.of(measurement.samples(), experiment.stopping());
  }

  /** The same for all the calls of its variant. */
  Optional<ErrorRate> mixErrors() {
    return ErrorRate.of(mixSamples, experiment.stopping());
  }

  /** 0 where a failed call would have ended it, and none did. */
  public OptionalDouble errorRate() {
    return finite(
        errors()
            .map(each -> each.share().ratio())
            .orElse(measurement.problem() == null && rounds().calls() > 0 ? 0 : Double.NaN));
  }

  public int saturatedRounds() {
    return (int) saturatedSamples().count();
  }

  private Stream<Sample> saturatedSamples() {
    return mixSamples.stream().filter(each -> each.saturation() != Saturation.NONE);
  }

  public boolean saturated() {
    return saturatedRounds() > 0;
  }

  /** The calls a second that its variant achieved in those rounds. */
  public double saturatedRate() {
    return saturatedSamples()
        .collect(Collectors.averagingDouble(each -> each.value(Metric.THROUGHPUT)));
  }

  public boolean limitedByDriver() {
    return saturatedSamples().anyMatch(each -> each.saturation() == Saturation.DRIVER);
  }

  private boolean has(Problem.Kind kind) {
    return measurement.problem() != null && measurement.problem().kind() == kind;
  }

  public boolean refused() {
    return has(Problem.Kind.REFUSED);
  }

  public boolean findsNothing() {
    return has(Problem.Kind.EMPTY);
  }

  /** Whether it was timed on too few hits to be evidence. A mix is if any of its requests is. */
  public boolean isTooEmpty() {
    return requestRuns()
        .anyMatch(each -> each.measurement(name()).filter(each::isTooEmpty).isPresent());
  }

  /** Its own request, or those of a mix. */
  Stream<RequestRun> requestRuns() {
    return isMix()
        ? experiment.requests().stream()
            .filter(each -> each.workload().part() == WorkloadRun.Part.SEARCHES)
        : Stream.of(requestRun);
  }

  boolean metInternalFault() {
    return has(Problem.Kind.INTERNAL);
  }

  public boolean refusedAsExpected() {
    return refused()
        && experiment.expectations().contains(new Expectation.MayBeRefused(request(), name()));
  }

  /** Whether a call failed, which makes the run invalid. */
  public boolean failed() {
    return measurement.problem() != null && !refusedAsExpected() && !findsNothing();
  }

  /**
   * Whether it was to be timed, and no round measured it or had a result of another kind. That is
   * invalid too.
   */
  public boolean wasNeverTimed() {
    return measurement.problem() == null
        && experiment.failure() == null
        && experiment.stopping().rule() != Stopping.Rule.UNTIMED
        && rounds().timed().isEmpty()
        && errors().isEmpty()
        && rounds().count(Outcome.NOT_DRAWN) + rounds().withoutRate() == 0;
  }

  /** What went wrong, as a clause that names the variant. */
  public Optional<String> problem() {
    if (findsNothing()) {
      return Optional.of(name() + " finds nothing");
    }
    if (wasNeverTimed()) {
      String discarded = rounds().discarded().map(cause -> ": " + cause).orElse("");
      return Optional.of(name() + " has no timed calls" + discarded);
    }
    return Optional.ofNullable(measurement.problem())
        .map(problem -> name() + (refused() ? " was refused: " : " failed: ") + problem.message());
  }

  public CaseName caseName() {
    return CaseName.of(experiment.name(), experiment.point(), request(), name());
  }

  double margin() {
    return requireNonNullElse(requestRun.margin(), experiment.margin());
  }
}
