package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/**
 * A percentile of all of a side's timed calls. No mean of the rounds' own percentiles equals it.
 */
record Percentile(Histogram all, double percent) {

  /** On the scale of logarithms: about as much as a double holds. */
  private static final double MAX_INFLUENCE = 300;

  double nanos() {
    return (double) all.getValueAtPercentile(percent);
  }

  /** Empty if the histogram has no calls. */
  static Optional<Percentile> of(@Nullable String histogram, Metric metric) {
    return Optional.ofNullable(histogram)
        .map(text -> new Percentile(Histograms.decode(text), metric.percent().orElseThrow()))
        .filter(each -> each.all.getTotalCount() > 0);
  }

  /** Such as "p99 needs 300 calls, and there were 12". */
  static String tooFewCalls(Metric metric, long needed, long calls) {
    return metric.label() + " needs " + needed + " calls, and there were " + calls;
  }

  /**
   * The fewest calls that include {@code slowerCalls} above this percentile; 0 for the median, a
   * lower percentile or another metric.
   */
  static long minCalls(Metric metric, int slowerCalls) {
    double percent = metric.percent().orElse(0);
    return percent <= 50 ? 0 : Math.round(slowerCalls * 100 / (100 - percent));
  }

  /**
   * Gives each round a value: the percentile, moved by as much as that round's calls pull it. Their
   * geometric mean is the percentile, and their spread gives its interval.
   *
   * <p>This is Woodruff's linearisation, on a band of percentiles around it. The band is as wide as
   * the share of slower calls is uncertain, so a stall that holds the whole tail gives a wide
   * interval.
   */
  List<Sample> byRound(List<Sample> samples, Metric metric) {
    List<Histogram> rounds =
        samples.stream().map(each -> Histograms.decode(requireNonNull(each.histogram()))).toList();
    double nanos = nanos();
    double betweenRounds =
        StatUtils.variance(influences(rounds, time -> time > nanos ? 100 : 0)) / rounds.size();
    double betweenCalls = percent * (100 - percent) / all.getTotalCount();
    double reach = Math.sqrt(Math.max(4 * betweenRounds, betweenCalls));
    double from = Math.max(0, percent - reach);
    double to = Math.min(100, percent + reach);
    double low = (double) Math.max(1, all.getValueAtPercentile(from));
    double high = (double) all.getValueAtPercentile(to);
    // An interval has one width on both sides, so the steeper side sets it.
    double slope =
        Math.max(Math.log(nanos / low) / (percent - from), Math.log(high / nanos) / (to - percent));
    double scale = high > low ? 100 * slope / Math.log(high / low) : 0;
    double[] influences =
        influences(rounds, time -> scale * Math.log(Math.max(low, Math.min(high, time))));
    List<Sample> moved = new ArrayList<>();
    for (int i = 0; i < influences.length; i++) {
      double influence = Math.max(-MAX_INFLUENCE, Math.min(MAX_INFLUENCE, influences[i]));
      moved.add(samples.get(i).with(metric, nanos * Math.exp(influence)));
    }
    return moved;
  }

  /** How far each round's calls move the mean score of all calls, times the number of rounds. */
  private static double[] influences(List<Histogram> rounds, DoubleUnaryOperator score) {
    double[] sums = new double[rounds.size()];
    for (int i = 0; i < sums.length; i++) {
      for (HistogramIterationValue each : rounds.get(i).recordedValues()) {
        double time = (double) rounds.get(i).medianEquivalentValue(each.getValueIteratedTo());
        sums[i] += each.getCountAtValueIteratedTo() * score.applyAsDouble(time);
      }
    }
    double calls = (double) Math.max(1, rounds.stream().mapToLong(Histogram::getTotalCount).sum());
    double mean = Arrays.stream(sums).sum() / calls;
    return IntStream.range(0, sums.length)
        .mapToDouble(i -> (sums[i] - mean * rounds.get(i).getTotalCount()) * sums.length / calls)
        .toArray();
  }
}
