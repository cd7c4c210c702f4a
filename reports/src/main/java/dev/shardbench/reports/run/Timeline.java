package dev.shardbench.reports.run;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What happened in one block under load, over time.
 *
 * @param intervals of equal length, from the start of the timed part
 * @param failedBulks those of its writes that were not taken whole
 * @param missingWrites acknowledged ones that the index lacked afterwards; null unless they were
 *     looked up
 * @param recovery null if the block had no events
 */
public record Timeline(
    long lengthMillis,
    List<Interval> intervals,
    long failedBulks,
    @Nullable Long missingWrites,
    @Nullable Recovery recovery) {

  /**
   * The calls that were due in one part of the block, and what the cluster did meanwhile.
   *
   * @param histogram the latencies of those that were answered
   * @param errors how many failed
   * @param server empty if the cluster does not tell
   */
  public record Interval(
      String histogram, Map<Problem.Kind, Long> errors, Map<Statistic, Double> server) {
    public long failed() {
      return errors.values().stream().mapToLong(count -> count).sum();
    }
  }

  /**
   * Of all nodes together, as a mean over an interval. 1 is one thread's whole time, or for the
   * queue one search.
   */
  public enum Statistic {
    COLLECTIONS,
    MERGES,
    REFRESHES,
    QUEUE,
    PROCESSORS
  }

  /**
   * What a block's events did to its variant.
   *
   * @param shards the copies of the variant's shards that were on the nodes which went down
   * @param greenMillis from the last event until the variant's indices were green; null if only
   *     restoring the cluster made them so
   */
  public record Recovery(List<NodeEvent> events, int shards, @Nullable Long greenMillis) {}

  public double intervalMillis() {
    return (double) lengthMillis / intervals.size();
  }
}
