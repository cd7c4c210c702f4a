package dev.shardbench.engine.aggregation.rounding;

import dev.shardbench.engine.aggregation.rounding.ZoneClock.Period;

/**
 * Rounds instants, in epoch milliseconds, down to the keys of date buckets.
 *
 * <p>A calendar bucket starts the first time that its midnight occurs. A fixed bucket starts each
 * time that the clock shows a multiple of its length, so a repeated hour makes two buckets.
 */
public record Rounding(DateInterval interval, ZoneClock clock, long offsetMillis) {

  /** The key of the bucket that holds this instant. */
  public long floor(long instant) {
    return floorBeforeOffset(instant - offsetMillis) + offsetMillis;
  }

  /** Rounds as if there were no offset, which is how the bounds of a histogram are read. */
  public long floorBeforeOffset(long instant) {
    Period period = clock.periodOf(instant);
    long start = interval.floor(instant + period.offset());
    if (!(interval instanceof DateInterval.Fixed fixed)) {
      return clock.firstOccurrence(start);
    }
    if (start - period.offset() >= period.start()) {
      return start - period.offset();
    }
    boolean startWasSkipped = start >= period.start() + period.offsetBefore();
    return startWasSkipped && !fixed.wholeClockUnit()
        ? period.start()
        : floorBeforeOffset(period.start() - 1);
  }

  /**
   * Up to where instants from {@code key} on are sure to round to it, as {@code instant} does. It
   * is cheaper than {@link #next}, and gives the key itself near a clock change.
   */
  public long endOfPlainBucket(long key, long instant) {
    Period period = clock.periodOf(instant - offsetMillis);
    return key - offsetMillis < period.start()
        ? key
        : Math.min(period.end(), key - offsetMillis + interval.shortestMillis()) + offsetMillis;
  }

  /** The first key after this one. */
  public long next(long key) {
    return nextBeforeOffset(key - offsetMillis) + offsetMillis;
  }

  /**
   * Whether every instant from {@code key} up to {@code next} rounds to {@code key}. It does not
   * where a clock change steps back over midnight.
   */
  public boolean isContiguous(long key, long next) {
    long change = clock.periodOf(key - offsetMillis).end();
    for (; change < next - offsetMillis; change = clock.periodOf(change).end()) {
      if (floor(change + offsetMillis) != key) {
        return false;
      }
    }
    return floor(key) == key && floor(next - 1) == key;
  }

  private long nextBeforeOffset(long key) {
    long from = key;
    while (true) {
      Period period = clock.periodOf(from);
      long next = interval.after(interval.floor(from + period.offset()));
      if (interval instanceof DateInterval.Calendar) {
        return clock.firstOccurrence(next);
      }
      if (period.end() > next - period.offset()) {
        return next - period.offset();
      }
      from = period.end();
      if (floorBeforeOffset(from) > key) {
        return from;
      }
    }
  }
}
