package dev.shardbench.reports.statistics;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/** Finds the steps and the slow drift in a series of log ratios. */
public final class ChangePoints {
  /** The spread between runs that a short series is taken to have. It counts as so many runs. */
  private static final double ASSUMED_SPREAD = 0.03;

  private static final int ASSUMED_RUNS = 4;
  private static final int MIN_DRIFT_RUNS = 5;

  /** The share of the false alarms that drift may have, and so may a step that is taken back. */
  private static final double MINOR_SHARE = 0.2;

  /**
   * A step between {@code last - 1} and {@code last}, or a drift from {@code first} to {@code
   * last}.
   *
   * @param before with {@code after}, the level on either side, or at either end
   */
  public record Change(boolean drift, int first, int last, double before, double after) {}

  private ChangePoints() {}

  /**
   * By binary segmentation, in order. A flat series has one with a chance of {@code alpha} at most.
   */
  public static List<Change> find(double[] series, double alpha) {
    return find(series, 0, series.length, alpha);
  }

  private static List<Change> find(double[] series, int from, int to, double alpha) {
    int runs = to - from;
    if (runs < 2) {
      return List.of();
    }
    int split =
        IntStream.range(from + 1, to)
            .boxed()
            .min(
                Comparator.comparingDouble(
                    at -> squares(series, from, at) + squares(series, at, to)))
            .orElseThrow();
    double afterStep = squares(series, from, split) + squares(series, split, to);
    SimpleRegression line = new SimpleRegression();
    IntStream.range(from, to).forEach(i -> line.addData(i, series[i]));
    double all = squares(series, from, to);
    boolean straight = runs >= MIN_DRIFT_RUNS && line.getSumSquaredErrors() < afterStep;
    if (straight && explains(all, line.getSumSquaredErrors(), runs, MINOR_SHARE * alpha)) {
      return List.of(new Change(true, from, to - 1, line.predict(from), line.predict(to - 1)));
    }
    if (!straight && explains(all, afterStep, runs, (1 - 2 * MINOR_SHARE) * alpha / (runs - 1))) {
      return around(split, series, from, to, alpha);
    }
    return startOfExcursion(series, from, to, alpha)
        .map(start -> around(start, series, from, to, alpha))
        .orElse(List.of());
  }

  /** A step that is taken back leaves no single split that stands out. */
  private static Optional<Integer> startOfExcursion(
      double[] series, int from, int to, double alpha) {
    int runs = to - from;
    double mean = StatUtils.mean(series, from, runs);
    double best = 0;
    int start = from;
    for (int first = from + 1; first < to; first++) {
      double sum = 0;
      for (int length = 1; first + length < to; length++) {
        sum += series[first + length - 1] - mean;
        double explained = sum * sum * runs / (length * (double) (runs - length));
        start = explained > best ? first : start;
        best = Math.max(best, explained);
      }
    }
    double all = squares(series, from, to);
    return best > 0
            && explains(all, all - best, runs, MINOR_SHARE * alpha / (runs * (runs - 1.0) / 2))
        ? Optional.of(start)
        : Optional.empty();
  }

  /** The step at {@code split}, between the changes on either side of it. */
  private static List<Change> around(int split, double[] series, int from, int to, double alpha) {
    List<Change> earlier = find(series, from, split, alpha);
    List<Change> later = find(series, split, to, alpha);
    double before =
        earlier.isEmpty()
            ? StatUtils.mean(series, from, split - from)
            : earlier.get(earlier.size() - 1).after();
    double after =
        later.isEmpty() ? StatUtils.mean(series, split, to - split) : later.get(0).before();
    return Stream.of(earlier, List.of(new Change(false, split - 1, split, before, after)), later)
        .flatMap(List::stream)
        .toList();
  }

  /** Student's t test of a model with one more parameter, which leaves these squares of all. */
  private static boolean explains(double all, double left, int runs, double alpha) {
    int freedom = runs - 2 + ASSUMED_RUNS;
    double variance = (left + ASSUMED_RUNS * ASSUMED_SPREAD * ASSUMED_SPREAD) / freedom;
    return Math.sqrt((all - left) / variance) > RatioEstimate.student(freedom, 1 - alpha);
  }

  private static double squares(double[] series, int from, int to) {
    return StatUtils.populationVariance(series, from, to - from) * (to - from);
  }
}
