package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What untimed calls showed of where one variant's time goes. It holds no value from a document or
 * parameter.
 *
 * @param partNanos for a profiled call, by clause, aggregation or phase, over all shards. A profile
 *     inflates times, so they only rank causes. A detail follows its part's name in brackets
 * @param shardNanos the same by shard, if every call reached the same ones
 * @param cacheHits by cache, the share of its look-ups that hit
 * @param changes by baseline, how the mapping and the call differ from its own
 * @param stacks from {@code --profile}
 */
public record Explanation(
    Map<String, Double> partNanos,
    Map<String, Double> shardNanos,
    Map<String, Double> cacheHits,
    Map<String, List<String>> changes,
    @Nullable StackProfile stacks) {
  public static final Explanation NONE =
      new Explanation(Map.of(), Map.of(), Map.of(), Map.of(), null);

  public Explanation {
    partNanos = Collections.unmodifiableMap(new TreeMap<>(partNanos));
    shardNanos = Collections.unmodifiableMap(new TreeMap<>(shardNanos));
    cacheHits = Collections.unmodifiableMap(new TreeMap<>(cacheHits));
    changes = Collections.unmodifiableMap(new TreeMap<>(changes));
  }

  /** The slowest shard's time over the mean; 1 with no shards. */
  public double shardSkew() {
    DoubleSummaryStatistics times =
        shardNanos.values().stream().mapToDouble(nanos -> nanos).summaryStatistics();
    return times.getSum() > 0 ? times.getMax() / times.getAverage() : 1;
  }

  public Explanation withChanges(Map<String, List<String>> others) {
    return new Explanation(partNanos, shardNanos, cacheHits, others, stacks);
  }

  public Explanation with(StackProfile sampled) {
    return new Explanation(partNanos, shardNanos, cacheHits, changes, sampled);
  }
}
