package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/**
 * What the latencies of a block must keep to.
 *
 * @param nanos the most, by "mean" or a percentile such as "p99"
 */
public record LatencyLimit(Map<String, Long> nanos) {
  public static final String MEAN = "mean";

  /** What an experiment file can limit. */
  public static final List<String> NAMES = List.of(MEAN, "p50", "p95", "p99");

  public LatencyLimit {
    if (nanos.isEmpty() || !NAMES.containsAll(nanos.keySet())) {
      throw new IllegalArgumentException("a latency limit takes some of " + NAMES);
    }
    nanos = Collections.unmodifiableMap(new TreeMap<>(nanos));
  }

  /** The largest share of a limit that these times take: above 1, it is broken. */
  public double shareTakenBy(Histogram times) {
    double largest = Double.NEGATIVE_INFINITY;
    for (Map.Entry<String, Long> limit : nanos.entrySet()) {
      String name = limit.getKey();
      double time =
          name.equals(MEAN) ? times.getMean() : (double) times.getValueAtPercentile(percent(name));
      largest = Math.max(largest, time / limit.getValue());
    }
    return largest;
  }

  /** Whether these times break it already, however fast the rest of so many calls are. */
  public boolean brokenBy(Histogram soFar, long calls) {
    return nanos.entrySet().stream()
        .anyMatch(each -> breaks(soFar, calls, each.getKey(), each.getValue()));
  }

  private static boolean breaks(Histogram soFar, long calls, String name, long limit) {
    if (name.equals(MEAN)) {
      return soFar.getMean() * soFar.getTotalCount() / calls > limit;
    }
    long slowest = Math.max(limit, soFar.getMaxValue());
    long slower = soFar.getCountBetweenValues(soFar.nextNonEquivalentValue(limit), slowest);
    return slower > calls * (1 - percent(name) / 100) + 1;
  }

  private static double percent(String name) {
    return Metric.percentile(name).percent().orElseThrow();
  }
}
