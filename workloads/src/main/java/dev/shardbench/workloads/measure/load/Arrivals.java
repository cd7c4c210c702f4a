package dev.shardbench.workloads.measure.load;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.Iterator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.Random;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** When the calls of a stream are due. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Arrivals.Unpaced.class, name = "unpaced"),
  @JsonSubTypes.Type(value = Arrivals.AtRate.class, name = "at_rate"),
  @JsonSubTypes.Type(value = Arrivals.Listed.class, name = "listed")
})
public sealed interface Arrivals {
  static Arrivals withoutPause() {
    return new Unpaced(Long.MAX_VALUE);
  }

  /** The most calls in a lead-in and a block of these lengths together. */
  long count(long leadInNanos, long lengthNanos);

  /**
   * A fresh sequence, which gives each call's planned start from the time at which a client is free
   * for it.
   */
  LongUnaryOperator starts(BlockPlan plan);

  /**
   * No call is begun after this. One that has fallen behind is cut off at twice the block's length.
   */
  default long end(BlockPlan plan) {
    return plan.leadInNanos() + 2 * plan.lengthNanos();
  }

  /** For how long a client waits after a failed call, given the mean time of an answered one. */
  default long pauseAfterFailure(long serviceNanos) {
    return 0;
  }

  /** Each client makes its next call as soon as the last is answered. */
  record Unpaced(long calls) implements Arrivals {
    @Override
    public long count(long leadInNanos, long lengthNanos) {
      return calls;
    }

    @Override
    public LongUnaryOperator starts(BlockPlan plan) {
      return free -> Math.max(0, free);
    }

    @Override
    public long end(BlockPlan plan) {
      return plan.leadInNanos() + plan.lengthNanos();
    }

    /** Calls that fail at once would otherwise outnumber the answered ones. */
    @Override
    public long pauseAfterFailure(long serviceNanos) {
      return serviceNanos;
    }
  }

  /** So many calls a second, evenly spaced or as a Poisson process. */
  record AtRate(double rate, boolean poisson, long seed) implements Arrivals {
    long calls(long nanos) {
      return nanos == 0 ? 0 : Math.max(1, Math.round(rate * nanos / 1e9));
    }

    @Override
    public long count(long leadInNanos, long lengthNanos) {
      return calls(leadInNanos) + calls(lengthNanos);
    }

    @Override
    public LongUnaryOperator starts(BlockPlan plan) {
      Random random = new Random(seed);
      PrimitiveIterator.OfLong leadIn = within(plan.leadInNanos(), random);
      PrimitiveIterator.OfLong timed = within(plan.lengthNanos(), random);
      return free -> leadIn.hasNext() ? leadIn.nextLong() : plan.leadInNanos() + timed.nextLong();
    }

    /**
     * Given their number, the arrivals of a Poisson process are uniform over the period. These come
     * in their order.
     */
    private PrimitiveIterator.OfLong within(long nanos, Random random) {
      double calls = (double) calls(nanos);
      double[] left = {1};
      LongUnaryOperator even = call -> (long) (call / calls * nanos);
      LongUnaryOperator drawn =
          call -> {
            left[0] *= Math.pow(random.nextDouble(), 1 / (calls - call));
            return (long) (nanos * (1 - left[0]));
          };
      return LongStream.range(0, calls(nanos)).map(poisson ? drawn : even).iterator();
    }
  }

  /** At these nanoseconds from the start of the lead-in, in their order. */
  record Listed(List<Long> nanos) implements Arrivals {
    @Override
    public long count(long leadInNanos, long lengthNanos) {
      return nanos.size();
    }

    @Override
    public LongUnaryOperator starts(BlockPlan plan) {
      Iterator<Long> starts = nanos.iterator();
      return free -> starts.next();
    }
  }
}
