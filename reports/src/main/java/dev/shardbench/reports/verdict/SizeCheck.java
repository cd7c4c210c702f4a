package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.statistics.GrowthFit;
import dev.shardbench.reports.statistics.GrowthFit.Draws;
import dev.shardbench.reports.statistics.RatioInterval;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Whether the smaller sizes predict a variant's total time over its baseline's at the largest.
 *
 * @param totals each side's mean cost at each measured size
 * @param predicted the ratio at the largest size, as the others project it
 */
public record SizeCheck(List<GrowthFit.Point> totals, RatioInterval predicted, boolean holds) {
  private static final double CONFIDENCE = 0.99;

  /** One request's costs by size, and its share of the calls. */
  record Part(SizeSeries series, double share, boolean identical, long seed) {}

  /** {@code spread} is that of the logarithm of the largest size. */
  static SizeCheck of(List<Part> parts, double spread) {
    int last = parts.get(0).series().points().size() - 1;
    Draws predicted = Draws.none();
    for (Part each : parts) {
      GrowthFit.Point largest = each.series().largest();
      predicted.add(
          new GrowthFit(each.series().points().subList(0, last), each.identical())
              .project(
                  new GrowthFit.Target(largest.documents(), spread, largest.ratioError()),
                  each.seed()),
          each.share());
    }
    List<GrowthFit.Point> totals =
        IntStream.rangeClosed(0, last).mapToObj(size -> total(parts, size)).toList();
    GrowthFit.Point seen = totals.get(last);
    RatioInterval ratio = predicted.ratio(CONFIDENCE);
    return new SizeCheck(
        totals,
        ratio,
        ratio.holds(seen.variant() / seen.baseline())
            && Draws.interval(predicted.baseline(), CONFIDENCE).holds(seen.baseline()));
  }

  private static GrowthFit.Point total(List<Part> parts, int size) {
    ToDoubleFunction<ToDoubleFunction<GrowthFit.Point>> mean =
        cost ->
            parts.stream()
                .mapToDouble(
                    each -> each.share() * cost.applyAsDouble(each.series().points().get(size)))
                .sum();
    return new GrowthFit.Point(
        parts.get(0).series().points().get(size).documents(),
        mean.applyAsDouble(GrowthFit.Point::variant),
        mean.applyAsDouble(GrowthFit.Point::baseline),
        0,
        0);
  }

  public double measured() {
    GrowthFit.Point largest = totals.get(totals.size() - 1);
    return largest.variant() / largest.baseline();
  }

  /**
   * About where a variant that is faster at the full size overtakes its baseline, or a slower one
   * falls behind.
   */
  public OptionalLong crossing(Candidate candidate) {
    RatioInterval total = candidate.total().interval();
    if (total == null || total.holds(1)) {
      return OptionalLong.empty();
    }
    double documents = (double) requireNonNull(candidate.point().fullSize()).documents();
    double log = Math.log(total.ratio());
    double crossing = 0;
    for (int i = totals.size() - 1; i >= 0; i--) {
      GrowthFit.Point size = totals.get(i);
      double own = Math.log(size.variant() / size.baseline());
      if (crossing == 0 && own * log < 0) {
        crossing = size.documents() * Math.pow(documents / size.documents(), own / (own - log));
      }
      // A ratio that only wavers around 1 has not crossed it.
      if (own * Math.log(total.ratio()) < 0
          && Math.abs(own) > Math.log1p(candidate.total().settings().margin())) {
        return OptionalLong.of(new BigDecimal(crossing).round(new MathContext(2)).longValue());
      }
      documents = size.documents();
      log = own;
    }
    return OptionalLong.empty();
  }
}
