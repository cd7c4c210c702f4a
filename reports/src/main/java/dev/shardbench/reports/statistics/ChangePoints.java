package dev.shardbench.reports.statistics;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the steps and the slow drift in a series of log ratios, by weighted least squares. */
public final class ChangePoints {
  /**
   * The spread between runs, beside their own errors, that a short series is taken to have. It
   * counts as so many runs.
   */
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

  private final double[] series;
  private final double[] weights;
  private final double alpha;

  private ChangePoints(double[] series, double[] errors, double alpha) {
    this.series = series;
    this.weights =
        Arrays.stream(errors)
            .map(error -> 1 / (error * error + ASSUMED_SPREAD * ASSUMED_SPREAD))
            .toArray();
    this.alpha = alpha;
  }

  /**
   * By binary segmentation, in order. A flat series has one with a chance of {@code alpha} at most.
   *
   * @param errors each value's standard error
   */
  public static List<Change> find(double[] series, double[] errors, double alpha) {
    return new ChangePoints(series, errors, alpha).find(0, series.length);
  }

  private List<Change> find(int from, int to) {
    int runs = to - from;
    if (runs < 2) {
      return List.of();
    }
    int split =
        IntStream.range(from + 1, to)
            .boxed()
            .min(Comparator.comparingDouble(at -> squares(from, at) + squares(at, to)))
            .orElseThrow();
    double afterStep = squares(from, split) + squares(split, to);
    double all = squares(from, to);
    double mean = mean(from, to);
    double middle = sum(from, to, i -> i) / sum(from, to, i -> 1);
    double covariance = sum(from, to, i -> (i - middle) * (series[i] - mean));
    double slope = covariance / sum(from, to, i -> (i - middle) * (i - middle));
    double afterLine = all - slope * covariance;
    boolean straight = runs >= MIN_DRIFT_RUNS && afterLine < afterStep;
    if (straight && explains(all, afterLine, runs, MINOR_SHARE * alpha)) {
      double before = mean + slope * (from - middle);
      double after = mean + slope * (to - 1 - middle);
      return List.of(new Change(true, from, to - 1, before, after));
    }
    if (!straight && explains(all, afterStep, runs, (1 - 2 * MINOR_SHARE) * alpha / (runs - 1))) {
      return around(split, from, to);
    }
    return startOfExcursion(from, to).map(start -> around(start, from, to)).orElse(List.of());
  }

  /** A step that is taken back leaves no single split that stands out. */
  private Optional<Integer> startOfExcursion(int from, int to) {
    int runs = to - from;
    double mean = mean(from, to);
    double total = sum(from, to, i -> 1);
    double best = 0;
    int start = from;
    for (int first = from + 1; first < to; first++) {
      double sum = 0;
      double weight = 0;
      for (int last = first; last + 1 < to; last++) {
        sum += weights[last] * (series[last] - mean);
        weight += weights[last];
        double explained = sum * sum * total / (weight * (total - weight));
        start = explained > best ? first : start;
        best = Math.max(best, explained);
      }
    }
    double all = squares(from, to);
    return best > 0
            && explains(all, all - best, runs, MINOR_SHARE * alpha / (runs * (runs - 1.0) / 2))
        ? Optional.of(start)
        : Optional.empty();
  }

  /** The step at {@code split}, between the changes on either side of it. */
  private List<Change> around(int split, int from, int to) {
    List<Change> earlier = find(from, split);
    List<Change> later = find(split, to);
    double before = earlier.isEmpty() ? mean(from, split) : earlier.get(earlier.size() - 1).after();
    double after = later.isEmpty() ? mean(split, to) : later.get(0).before();
    return Stream.of(earlier, List.of(new Change(false, split - 1, split, before, after)), later)
        .flatMap(List::stream)
        .toList();
  }

  /** Student's t test of a model with one more parameter, which leaves these squares of all. */
  private static boolean explains(double all, double left, int runs, double alpha) {
    int freedom = runs - 2 + ASSUMED_RUNS;
    return Math.sqrt((all - left) * freedom / (left + ASSUMED_RUNS))
        > RatioEstimate.student(freedom, 1 - alpha);
  }

  private double sum(int from, int to, IntToDoubleFunction term) {
    return IntStream.range(from, to).mapToDouble(i -> weights[i] * term.applyAsDouble(i)).sum();
  }

  private double mean(int from, int to) {
    return sum(from, to, i -> series[i]) / sum(from, to, i -> 1);
  }

  private double squares(int from, int to) {
    double mean = mean(from, to);
    return sum(from, to, i -> (series[i] - mean) * (series[i] - mean));
  }
}
