package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Timeline.Statistic;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;

/**
 * What coincided with the slowest calls of a mix: the one in a hundred, if those took several times
 * the median.
 *
 * @param nanos the calls are slower than this
 * @param statistics those that were high for most of these calls, and for few of the others
 * @param events whether that goes for the moments after an event too
 */
public record Tail(long nanos, List<Statistic> statistics, boolean events) {
  private static final int MIN_TIMES_THE_MEDIAN = 3;
  private static final int MIN_SLOW_CALLS = 3;
  private static final double MIN_SHARE_OF_SLOW_CALLS = 0.6;

  /** Over their share of all calls. */
  private static final double MIN_EXCESS = 2.5;

  /** A statistic is high at twice its median, and at least this. */
  private static final Map<Statistic, Double> LOWEST_HIGH =
      Map.of(
          Statistic.COLLECTIONS,
          0.01,
          Statistic.MERGES,
          0.1,
          Statistic.REFRESHES,
          0.02,
          Statistic.QUEUE,
          1.0,
          Statistic.PROCESSORS,
          0.5);

  /** Empty if it has no such calls, or nothing coincided with them. */
  public static Optional<Tail> of(ComparisonSide mix) {
    List<Moment> moments = Moment.all(mix);
    Histogram all = new Histogram(2);
    moments.forEach(each -> all.add(each.latency()));
    long slow =
        Math.max(all.getValueAtPercentile(99), MIN_TIMES_THE_MEDIAN * all.getValueAtPercentile(50));
    long[] slowCalls = moments.stream().mapToLong(each -> each.slowerThan(slow)).toArray();
    long total = Arrays.stream(slowCalls).sum();
    if (total < MIN_SLOW_CALLS) {
      return Optional.empty();
    }
    Predicate<Predicate<Moment>> coincides =
        which -> {
          int[] chosen =
              IntStream.range(0, moments.size()).filter(i -> which.test(moments.get(i))).toArray();
          double ofSlow = Arrays.stream(chosen).mapToDouble(i -> slowCalls[i]).sum() / total;
          double ofAll =
              Arrays.stream(chosen).mapToDouble(i -> moments.get(i).latency().getTotalCount()).sum()
                  / all.getTotalCount();
          return ofSlow >= MIN_SHARE_OF_SLOW_CALLS && ofSlow >= MIN_EXCESS * ofAll;
        };
    List<Statistic> high =
        Stream.of(Statistic.values())
            .filter(each -> coincides.test(isHigh(each, moments)))
            .toList();
    return Optional.of(new Tail(slow, high, coincides.test(Moment::afterEvent)))
        .filter(tail -> tail.events || !high.isEmpty());
  }

  private static Predicate<Moment> isHigh(Statistic statistic, List<Moment> moments) {
    double[] sorted =
        moments.stream()
            .mapToDouble(each -> each.value(statistic))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    double least =
        Math.max(
            requireNonNull(LOWEST_HIGH.get(statistic)),
            sorted.length == 0 ? 0 : 2 * sorted[sorted.length / 2]);
    return moment -> moment.value(statistic) >= least;
  }
}
