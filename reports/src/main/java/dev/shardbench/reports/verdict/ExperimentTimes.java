package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.JudgedTimes;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.TotalRatio;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The times of a run's one experiment. */
public record ExperimentTimes(JudgedExperiment experiment) implements JudgedTimes {
  public static JudgedTimes of(RunRecord run) {
    return new ExperimentTimes(JudgedExperiment.of(run.experiments(), run));
  }

  @Override
  public Map<String, Double> nanos(String variant) {
    Map<String, Double> nanos = new LinkedHashMap<>();
    Stream.concat(
            experiment.sides().stream(),
            experiment.projections().stream().flatMap(each -> each.sides().stream()))
        .filter(side -> side.name().equals(variant) && !side.isMix() && !side.isTooEmpty())
        .forEach(
            side ->
                side.value(Metric.TIME)
                    .ifPresent(
                        time -> nanos.put(side.request(), side.requestRun().weightOrOne() * time)));
    return nanos;
  }

  @Override
  public Optional<TotalRatio> total(String variant, String baseline, Collection<String> requests) {
    List<Comparison> all =
        measured(variant, baseline, requests).stream().map(this::projected).toList();
    if (all.isEmpty() || all.stream().anyMatch(each -> each.outcome().interval() == null)) {
      return Optional.empty();
    }
    return Optional.of(stored(TimeChange.total(all)));
  }

  /** The requests' errors are taken to be independent. */
  @Override
  public Optional<TotalRatio> roughTotal(
      String variant, String baseline, Collection<String> requests) {
    Map<String, Double> nanos = nanos(baseline);
    double before = 0;
    double after = 0;
    double error = 0;
    for (Comparison each : measured(variant, baseline, requests)) {
      RatioEstimate estimate = requireNonNull(each.outcome().estimate());
      RatioInterval judged = projected(each).outcome().interval();
      double own = nanos.getOrDefault(each.request(), 0.0);
      before += own;
      own *= judged == null ? Math.exp(estimate.logRatio()) : judged.ratio();
      after += own;
      error = Math.hypot(error, own * estimate.forOneLook().interval(0.95).halfWidth());
    }
    return after > 0
        ? Optional.of(stored(RatioInterval.around(Math.log(after / before), error / after)))
        : Optional.empty();
  }

  private List<Comparison> measured(String variant, String baseline, Collection<String> requests) {
    return experiment.comparisons().stream()
        .filter(
            each ->
                each.pair().equals(List.of(variant, baseline)) && requests.contains(each.request()))
        .filter(
            each -> each.isSearchTime() && each.outcome().estimate() != null && !each.isTooEmpty())
        .toList();
  }

  /** Itself, if it has no projection. */
  private Comparison projected(Comparison measured) {
    return experiment.projections().stream()
        .flatMap(projection -> projection.comparisons().stream())
        .filter(
            each ->
                each.pair().equals(measured.pair()) && each.request().equals(measured.request()))
        .filter(each -> each.isSearchTime() && each.outcome().interval() != null)
        .findFirst()
        .orElse(measured);
  }

  private static TotalRatio stored(RatioInterval interval) {
    return new TotalRatio(interval.ratio(), interval.low(), interval.high());
  }
}
