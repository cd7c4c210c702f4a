package dev.shardbench.workloads.measure.load;

import java.util.List;

/** How the calls of a load at a rate are spread over time. */
public sealed interface Pacing permits Pacing.Steady, LoggedTimes {

  /**
   * One block's searches.
   *
   * @param rate of its timed part, which is not the mean rate if the calls come in bursts
   */
  record Offer(MixedCalls calls, Arrivals arrivals, double rate) {}

  /** What a block is to be. {@code requests} are the names of its mix, in their order. */
  record Frame(List<String> requests, long leadInNanos, long lengthNanos) {}

  Offer offer(MixedCalls drawn, double meanRate, Frame frame);

  /** The same at the time that is hardest to bear. */
  default Offer busiest(MixedCalls drawn, double meanRate, Frame frame) {
    return offer(drawn, meanRate, frame);
  }

  /** Whether the block held this offer's rate. */
  boolean held(Block block, Offer offer);

  default boolean poisson() {
    return false;
  }

  /** The mean rate of the log that it follows, or 0. */
  default double loggedRate() {
    return 0;
  }

  /** At the same rate all the time. */
  enum Steady implements Pacing {
    EVEN,
    POISSON;

    @Override
    public boolean poisson() {
      return this == POISSON;
    }

    @Override
    public Offer offer(MixedCalls drawn, double meanRate, Frame frame) {
      return new Offer(drawn, new Arrivals.AtRate(meanRate, poisson(), drawn.seed()), meanRate);
    }

    @Override
    public boolean held(Block block, Offer offer) {
      return block.holds(offer.rate());
    }
  }
}
