package dev.shardbench.engine.aggregation.rounding;

import java.util.Arrays;
import java.util.Optional;

/** The keys of all the buckets over a span of time, so that rounding needs no calendar. */
public final class Boundaries {
  /** Enough slots that few contain a boundary, which keeps the lookup's branch predictable. */
  private static final int SLOTS_PER_BUCKET = 32;

  private static final int MAX_SLOTS = 1 << 16;

  /** One start per bucket, and then the end of the last. */
  private final long[] starts;

  private final int slotShift;
  private final int[] firstBucketOfSlot;

  private Boundaries(long[] starts) {
    this.starts = starts;
    long span = starts[starts.length - 1] - starts[0];
    long slots = Math.min(MAX_SLOTS, (long) SLOTS_PER_BUCKET * starts.length);
    slotShift = Long.SIZE - Long.numberOfLeadingZeros(span / slots);
    firstBucketOfSlot = new int[(int) ((span - 1) >> slotShift) + 1];
    int bucket = 0;
    for (int slot = 0; slot < firstBucketOfSlot.length; slot++) {
      while (starts[0] + ((long) slot << slotShift) >= starts[bucket + 1]) {
        bucket++;
      }
      firstBucketOfSlot[slot] = bucket;
    }
  }

  /** Empty if there would be more than {@code limit} buckets, or one that is not contiguous. */
  public static Optional<Boundaries> over(Rounding rounding, long first, long last, long limit) {
    double estimate =
        ((double) last - (double) first) / (double) rounding.interval().shortestMillis();
    if (estimate > limit || first < Long.MIN_VALUE / 4 || last > Long.MAX_VALUE / 4) {
      return Optional.empty();
    }
    long[] starts = new long[(int) estimate + 3];
    starts[0] = rounding.floor(first);
    int buckets = 0;
    while (starts[buckets] <= last) {
      long next = rounding.next(starts[buckets]);
      if (!rounding.isContiguous(starts[buckets], next)) {
        return Optional.empty();
      }
      if (++buckets == starts.length) {
        starts = Arrays.copyOf(starts, 2 * buckets);
      }
      starts[buckets] = next;
    }
    if (rounding.floor(last) != starts[buckets - 1] || first >= starts[1]) {
      return Optional.empty();
    }
    return Optional.of(new Boundaries(Arrays.copyOf(starts, buckets + 1)));
  }

  public int buckets() {
    return starts.length - 1;
  }

  public long start(int bucket) {
    return starts[bucket];
  }

  /** Replaces each instant, which must lie in the span, with the number of its bucket. */
  public void locate(long[] instants, int size) {
    long[] starts = this.starts;
    int[] firstBucketOfSlot = this.firstBucketOfSlot;
    long origin = starts[0];
    int shift = slotShift;
    for (int i = 0; i < size; i++) {
      long instant = instants[i];
      int bucket = firstBucketOfSlot[(int) ((instant - origin) >> shift)];
      instants[i] = instant < starts[bucket + 1] ? bucket : locateAfter(bucket, instant);
    }
  }

  private int locateAfter(int bucket, long instant) {
    int found = bucket + 1;
    while (instant >= starts[found + 1]) {
      found++;
    }
    return found;
  }
}
