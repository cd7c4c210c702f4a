package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.FullSize;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.statistics.GrowthFit;
import dev.shardbench.reports.statistics.GrowthFit.Draws;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The comparisons of one point as they would be at its full size. */
public final class Projection {
  /**
   * Grown twentyfold, documents do within 1.5× the work of real ones: this much for each factor of
   * e.
   */
  private static final double GROWN_SPREAD = 0.07;

  /** Why a variant has no ratio at the full size. */
  public enum Refusal {
    TOO_FAR("the full size is over " + FullSize.MAX_REACH + " times the largest measured one"),
    TOO_FEW_SIZES("too few sizes could be measured"),
    DOES_NOT_HOLD(
        "the smaller sizes do not predict the largest one, so the projection does not hold");

    private final String cause;

    Refusal(String cause) {
      this.cause = cause;
    }
  }

  /** One comparison's measured costs, and its likely costs at the full size. */
  private record Fit(SizeSeries series, Draws draws) {}

  private final ExperimentRun point;
  private final FullSize full;
  private final boolean gate;
  private final Map<List<?>, Fit> fits = new HashMap<>();
  private final Map<List<String>, Refusal> refusals = new HashMap<>();
  private final Map<List<String>, SizeCheck> checks = new HashMap<>();
  private final List<Comparison> comparisons;
  private final List<ComparisonSide> sides;

  Projection(
      ExperimentRun point,
      List<ComparisonSide> measuredSides,
      List<Comparison> measured,
      RunRecord run) {
    this.point = point;
    full = requireNonNull(point.fullSize());
    gate = run.gate() != null;
    for (Comparison each : measured.stream().filter(Projection::grows).toList()) {
      SizeSeries.of(full, each.variant(), each.baseline(), each.metric())
          .ifPresent(series -> fits.put(key(each), new Fit(series, draws(each, series))));
    }
    measured.stream()
        .collect(Collectors.groupingBy(Comparison::pair))
        .forEach(
            (pair, all) ->
                check(
                    pair,
                    Candidate.of(all, TimeChange::total).decisive().stream()
                        .filter(Projection::grows)
                        .toList()));
    List<Comparison> projected = measured.stream().map(this::project).toList();
    AlignedValues aligned =
        new AlignedValues(
            measuredSides.stream().map(this::project).toList(), projected, run.rules());
    comparisons = projected.stream().map(aligned::apply).toList();
    sides = aligned.sides();
  }

  /** A percentile is of the largest measured size, and so is indexing. */
  static boolean grows(Comparison each) {
    return each.outcome().interval() != null && grows(each.variant(), each.metric());
  }

  private static boolean grows(ComparisonSide side, Metric metric) {
    return side.part() != WorkloadRun.Part.INDEXING && metric.percent().isEmpty();
  }

  private static List<?> key(Comparison each) {
    return List.of(each.pair(), each.request(), each.metric());
  }

  /** As in a gate on a request that has not changed. */
  private static boolean isIdentical(Comparison each) {
    Function<ComparisonSide, List<?>> work =
        side ->
            List.of(
                side.measurement().data(),
                side.measurement().request(),
                side.variantRun().system(),
                side.variantRun().conditions());
    return work.apply(each.variant()).equals(work.apply(each.baseline()));
  }

  private void check(List<String> pair, List<Comparison> decisive) {
    if (decisive.isEmpty()) {
      return;
    }
    if (full.sizes().size() < FullSize.SIZES
        || !decisive.stream().map(Projection::key).allMatch(fits::containsKey)) {
      refusals.put(pair, Refusal.TOO_FEW_SIZES);
      return;
    }
    double weights = decisive.stream().mapToDouble(Projection::weight).sum();
    SizeCheck check =
        SizeCheck.of(
            decisive.stream()
                .map(
                    each ->
                        new SizeCheck.Part(
                            fit(each).series(),
                            weight(each) / weights,
                            isIdentical(each),
                            each.request().hashCode()))
                .toList(),
            spread());
    checks.put(pair, check);
    if (!full.inReach()) {
      refusals.put(pair, Refusal.TOO_FAR);
    } else if (!check.holds() && full.projected()) {
      refusals.put(pair, Refusal.DOES_NOT_HOLD);
    }
  }

  private static double weight(Comparison each) {
    return each.variant().requestRun().weightOrOne();
  }

  private Fit fit(Comparison each) {
    return requireNonNull(fits.get(key(each)));
  }

  /** Of a size that was projected from grown documents, or is made of them. */
  private double spread() {
    return GROWN_SPREAD * Math.log(Math.max(1, (double) full.measured() / full.sampled()));
  }

  private Draws draws(Comparison each, SizeSeries series) {
    RatioEstimate estimate = requireNonNull(each.outcome().estimate());
    double ofJvms =
        Math.hypot(
            estimate.launches().spread() * Math.sqrt(estimate.launches().weight()),
            estimate.servers().spread());
    return new GrowthFit(series.points(), isIdentical(each))
        .project(
            new GrowthFit.Target((double) full.documents(), spread(), ofJvms),
            each.request().hashCode());
  }

  private Comparison project(Comparison each) {
    if (!grows(each)) {
      return each;
    }
    ComparisonSettings settings = each.outcome().settings();
    Refusal refusal =
        refusals.getOrDefault(
            each.pair(), fits.containsKey(key(each)) ? null : Refusal.TOO_FEW_SIZES);
    if (refusal != null) {
      return new Comparison(
          each.variant(),
          each.baseline(),
          ComparisonOutcome.without(Verdict.INCONCLUSIVE, refusal.cause, settings));
    }
    Draws draws = fit(each).draws();
    RatioInterval interval = draws.ratio(settings.confidence());
    // A gate's failure needs more confidence, unless the whole interval is beyond the margin.
    double low =
        gate && interval.low() <= 1 + settings.margin()
            ? draws.ratio(settings.failureConfidence()).low()
            : interval.low();
    return new Comparison(
        each.variant(),
        each.baseline(),
        ComparisonOutcome.of(
            new RatioInterval(interval.ratio(), low, interval.high()),
            fit(each).series().rounds(),
            settings));
  }

  /** It keeps only the values that can be projected, and those that do not grow. */
  private ComparisonSide project(ComparisonSide side) {
    Map<String, Double> values = new HashMap<>(side.values());
    for (Metric metric : side.requestRun().metrics()) {
      if (grows(side, metric) && metric.use() != Metric.Use.SHOWN) {
        values.compute(
            metric.name(),
            (name, measured) ->
                measured == null
                    ? null
                    : value(side, metric).map(RatioInterval::ratio).orElse(null));
      }
    }
    return side.with(values);
  }

  /** A side's own value at the full size, if that is within reach. */
  public Optional<RatioInterval> value(ComparisonSide side, Metric metric) {
    return SizeSeries.of(full, side, side, metric)
        .flatMap(series -> alone(series.points()))
        .map(cost -> metric.unit() == Metric.Unit.PER_SECOND ? cost.inverse() : cost);
  }

  /** The same for a variant's bytes on disk, without replicas. */
  public Optional<RatioInterval> disk(String variant) {
    return alone(
        full.sizes().stream()
            .map(
                size -> {
                  double bytes = (double) size.bytes().getOrDefault(variant, 0L);
                  return new GrowthFit.Point((double) size.documents(), bytes, bytes, 0, 0);
                })
            .toList());
  }

  private Optional<RatioInterval> alone(List<GrowthFit.Point> points) {
    if (!full.inReach()
        || points.size() < FullSize.SIZES
        || points.stream().anyMatch(each -> each.baseline() <= 0)) {
      return Optional.empty();
    }
    Draws draws =
        new GrowthFit(points, true)
            .project(new GrowthFit.Target((double) full.documents(), spread(), 0), 1);
    return Optional.of(Draws.interval(draws.baseline(), 0.95));
  }

  /** Of these projected comparisons. The requests' own errors partly cancel in it. */
  RatioInterval total(List<Comparison> decisive) {
    RatioInterval ofValues = TimeChange.total(decisive);
    if (!decisive.stream().allMatch(Projection::grows)) {
      return ofValues;
    }
    Draws total = Draws.none();
    decisive.forEach(each -> total.add(fit(each).draws(), weight(each)));
    RatioInterval drawn = total.ratio(1 - 0.05 / checks.size());
    return new RatioInterval(
        ofValues.ratio(),
        Math.min(ofValues.ratio(), drawn.low()),
        Math.max(ofValues.ratio(), drawn.high()));
  }

  public ExperimentRun point() {
    return point;
  }

  public FullSize full() {
    return full;
  }

  /** Those that were given, in their order. */
  List<Comparison> comparisons() {
    return comparisons;
  }

  List<ComparisonSide> sides() {
    return sides;
  }

  public Optional<Refusal> refusal(Candidate candidate) {
    return Optional.ofNullable(refusals.get(candidate.all().get(0).pair()));
  }

  public Optional<SizeCheck> check(Candidate candidate) {
    return Optional.ofNullable(checks.get(candidate.all().get(0).pair()));
  }
}
