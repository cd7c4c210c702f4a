package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.LatencyLimit;
import java.util.Collections;
import java.util.List;

/**
 * What one variant is sent in one block. It is plain data, which can be written to a file.
 *
 * @param leadInNanos the calls that are due before this are made, and not timed
 * @param lengthNanos of the timed part
 */
public record BlockPlan(long leadInNanos, long lengthNanos, List<CallStream> streams) {
  /**
   * Calls that share some clients. No call is retried.
   *
   * @param kinds for each prepared call, the kind that it is recorded under, from 0. After the last
   *     the calls repeat
   * @param limits the block ends once its latencies can no longer keep one of these
   * @param maxFailures so many failed calls are counted, and the next ends the block
   */
  public record CallStream(
      String name,
      int clients,
      Arrivals arrivals,
      List<Integer> kinds,
      List<LatencyLimit> limits,
      long maxFailures) {
    /** So many calls of one kind. */
    public static CallStream of(String name, int clients, Arrivals arrivals, int calls) {
      return new CallStream(name, clients, arrivals, Collections.nCopies(calls, 0), List.of(), 0);
    }

    CallStream allowing(long failures) {
      return new CallStream(name, clients, arrivals, kinds, limits, failures);
    }
  }
}
