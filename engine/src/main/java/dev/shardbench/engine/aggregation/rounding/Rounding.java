package dev.shardbench.engine.aggregation.rounding;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Rounds instants, in epoch milliseconds, down to the keys of date buckets.
 *
 * <p>A calendar bucket starts the first time that its midnight occurs. A fixed bucket starts each
 * time that the clock shows a multiple of its length, so a repeated hour makes two buckets.
 */
public record Rounding(DateInterval interval, ZoneId zone, long offsetMillis) {

  /** The key of the bucket that holds this instant. */
  public long floor(long instant) {
    return floorBeforeOffset(instant - offsetMillis) + offsetMillis;
  }

  /** Rounds as if there were no offset, which is how the bounds of a histogram are read. */
  public long floorBeforeOffset(long instant) {
    if (zone instanceof ZoneOffset fixed) {
      return interval.floor(instant + millis(fixed)) - millis(fixed);
    }
    long clock = clockOffset(instant);
    long start = interval.floor(instant + clock);
    if (!(interval instanceof DateInterval.Fixed fixed)) {
      return firstOccurrence(start);
    }
    ZoneOffsetTransition change = rules().previousTransition(Instant.ofEpochMilli(instant + 1));
    if (change == null || start - clock >= millis(change)) {
      return start - clock;
    }
    boolean startWasSkipped = start >= millis(change) + millis(change.getOffsetBefore());
    return startWasSkipped && !fixed.wholeClockUnit()
        ? millis(change)
        : floorBeforeOffset(millis(change) - 1);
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
    if (zone instanceof ZoneOffset) {
      return true;
    }
    ZoneOffsetTransition change = rules().nextTransition(Instant.ofEpochMilli(key - offsetMillis));
    while (change != null && millis(change) + offsetMillis < next) {
      if (floor(millis(change) + offsetMillis) != key) {
        return false;
      }
      change = rules().nextTransition(change.getInstant());
    }
    return floor(key) == key && floor(next - 1) == key;
  }

  private long nextBeforeOffset(long key) {
    if (zone instanceof ZoneOffset fixed) {
      return interval.after(interval.floor(key + millis(fixed))) - millis(fixed);
    }
    if (interval instanceof DateInterval.Calendar) {
      return firstOccurrence(interval.after(interval.floor(key + clockOffset(key))));
    }
    long from = key;
    while (true) {
      long clock = clockOffset(from);
      long next = interval.after(interval.floor(from + clock)) - clock;
      ZoneOffsetTransition change = rules().nextTransition(Instant.ofEpochMilli(from));
      if (change == null || millis(change) > next) {
        return next;
      }
      from = millis(change);
      if (floorBeforeOffset(from) > key) {
        return from;
      }
    }
  }

  private long firstOccurrence(long localMidnight) {
    LocalDateTime local = LocalDateTime.ofEpochSecond(localMidnight / 1000, 0, ZoneOffset.UTC);
    ZoneOffsetTransition change = rules().getTransition(local);
    return change != null && change.isGap()
        ? millis(change)
        : localMidnight - millis(rules().getOffset(local));
  }

  private long clockOffset(long instant) {
    return millis(rules().getOffset(Instant.ofEpochMilli(instant)));
  }

  private ZoneRules rules() {
    return zone.getRules();
  }

  private static long millis(ZoneOffset offset) {
    return offset.getTotalSeconds() * 1000L;
  }

  private static long millis(ZoneOffsetTransition change) {
    return change.toEpochSecond() * 1000;
  }
}
