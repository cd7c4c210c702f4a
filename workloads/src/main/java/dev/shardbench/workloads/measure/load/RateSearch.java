package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.Saturation;

/**
 * Finds one variant's highest rate anew in each round: it brackets the rate in short blocks, halves
 * the bracket, and confirms its lower end in a whole block.
 */
final class RateSearch {
  /**
   * Between neighbouring rates. Each round shifts them all, so that no rounding stays with a side.
   */
  private static final double STEP = Math.log(1.06);

  /** Wide enough that a round's result hardly depends on where it starts. */
  private static final int BRACKET_STEPS = 4;

  /** About a doubling. */
  private static final int MAX_STEPS = 12;

  private static final double MAX_RATE = 1_000_000;

  /** Offers one block. */
  interface Blocks {
    /** NONE if the rate kept the limit, and otherwise what limited it. */
    Saturation offer(double rate, boolean whole);
  }

  private final double lowestRate;
  private double startLog;
  private int found;

  RateSearch(double guess, double lowestRate) {
    this.lowestRate = lowestRate;
    startLog = Math.log(Math.max(guess, lowestRate));
  }

  /** Improves on the guess, before the rounds. */
  void locate(Blocks blocks) {
    Search search = new Search(0, blocks);
    startLog = Math.log(search.rate(search.highestKept(MAX_STEPS)));
  }

  /**
   * Returns NONE if its last block confirmed the highest rate, DRIVER if only the driver kept the
   * rate from being higher, and SERVER if no rate kept the limit.
   *
   * @param shift from 0 to 1, and the same for all variants in a round
   */
  Saturation round(double shift, Blocks blocks) {
    Search search = new Search(shift, blocks);
    int step = search.highestKept(BRACKET_STEPS);
    boolean confirmed = search.keeps(step, true);
    for (int down = 1; !confirmed && step > search.lowest; down++) {
      step = Math.max(search.lowest, step - down);
      confirmed = search.keeps(step, true);
    }
    if (confirmed) {
      startLog += (Math.log(search.rate(step)) - startLog) / ++found;
    }
    return search.limitedBy == Saturation.DRIVER
        ? Saturation.DRIVER
        : confirmed ? Saturation.NONE : Saturation.SERVER;
  }

  /** Rates are numbered by their steps. */
  private final class Search {
    private final double shift;
    private final Blocks blocks;
    private final int lowest;

    /** For the latest rate that failed, which is the lowest that did. */
    private Saturation limitedBy = Saturation.NONE;

    Search(double shift, Blocks blocks) {
      this.shift = shift;
      this.blocks = blocks;
      lowest = (int) Math.ceil(Math.log(lowestRate) / STEP - shift);
    }

    double rate(int step) {
      return Math.exp((step + shift) * STEP);
    }

    /** One stall of this machine makes sends late too, so the driver gets a second block. */
    boolean keeps(int step, boolean whole) {
      Saturation seen = Saturation.DRIVER;
      for (int tries = 0;
          tries < 2 && seen == Saturation.DRIVER && rate(step) <= MAX_RATE;
          tries++) {
        seen = blocks.offer(rate(step), whole);
      }
      limitedBy = seen == Saturation.NONE ? limitedBy : seen;
      return seen == Saturation.NONE;
    }

    /** Or the lowest, if none keeps the limit. */
    int highestKept(int firstStride) {
      int low = Math.max(lowest, (int) Math.round(startLog / STEP - shift));
      int high = low;
      int stride = firstStride;
      if (keeps(low, false)) {
        for (high = low + stride; keeps(high, false); high = low + stride) {
          low = high;
          stride = Math.min(MAX_STEPS, 2 * stride);
        }
      } else {
        do {
          high = low;
          low = Math.max(lowest, high - stride);
          stride = Math.min(MAX_STEPS, 2 * stride);
        } while (low < high && !keeps(low, false));
      }
      while (high - low > 1) {
        int middle = Math.floorDiv(low + high, 2);
        if (keeps(middle, false)) {
          low = middle;
        } else {
          high = middle;
        }
      }
      return low;
    }
  }
}
