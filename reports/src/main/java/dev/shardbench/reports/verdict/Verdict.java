package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.Locale;

/** What a comparison showed, from worst to best. */
public enum Verdict {
  /** The answers differ, or requests failed. */
  INVALID,
  /** The experiment ended early, for a cause other than its requests. */
  UNFINISHED,
  /** The request finds nothing, so it was not timed. Of a total: too many of its requests do. */
  EMPTY,
  SLOWER,
  /** The sides fail different shares of their calls, so their times do not compare. */
  ERRORS,
  /** A side did not hold its rate, so its latency depends on the length of a round. */
  SATURATED,
  /** A request passed a stated limit, as the experiment expects that it may. */
  REFUSED,
  INCONCLUSIVE,
  EQUIVALENT,
  FASTER;

  /** The margin is symmetric on a log scale, so swapping the sides changes nothing. */
  static Verdict of(RatioInterval interval, double margin) {
    if (interval.low() >= 1 / (1 + margin) && interval.high() <= 1 + margin) {
      return EQUIVALENT;
    }
    if (interval.high() < 1) {
      return FASTER;
    }
    return interval.low() > 1 ? SLOWER : INCONCLUSIVE;
  }

  /** Whether the sides' own times may be shown beside this verdict, even where it has no ratio. */
  public boolean hasValidTimes() {
    return this != INVALID && this != UNFINISHED && this != EMPTY && this != SATURATED;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Bytes are smaller or larger, not faster or slower. */
  public String word(Metric metric) {
    boolean size = metric.unit() == Metric.Unit.BYTES;
    return size && this == FASTER ? "smaller" : size && this == SLOWER ? "larger" : word();
  }
}
