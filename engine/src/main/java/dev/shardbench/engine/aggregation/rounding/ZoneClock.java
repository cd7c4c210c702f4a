package dev.shardbench.engine.aggregation.rounding;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * A time zone's offsets and clock changes, in milliseconds. It keeps the last period that it found,
 * since {@link ZoneRules} takes far longer than the rounding itself. Threads may share it.
 */
public final class ZoneClock {
  /**
   * The time from one clock change up to the next. Where there is none, it has the extreme long.
   *
   * @param offsetBefore the offset until {@code start}
   */
  record Period(long start, long end, long offset, long offsetBefore) {}

  private final ZoneRules rules;

  /** A thread may see an older period, but never a part of one, since a record is immutable. */
  private Period latest = new Period(0, 0, 0, 0);

  public ZoneClock(ZoneId zone) {
    rules = zone.getRules();
  }

  Period periodOf(long instant) {
    Period period = latest;
    if (instant < period.start || instant >= period.end) {
      Instant at = Instant.ofEpochMilli(instant);
      ZoneOffsetTransition start = rules.previousTransition(at.plusMillis(1));
      ZoneOffsetTransition end = rules.nextTransition(at);
      ZoneOffset offset = rules.getOffset(at);
      period =
          new Period(
              start == null ? Long.MIN_VALUE : millis(start),
              end == null ? Long.MAX_VALUE : millis(end),
              millis(offset),
              millis(start == null ? offset : start.getOffsetBefore()));
      latest = period;
    }
    return period;
  }

  /** When the clock first shows this local time or, if it skips it, a later one. */
  long firstOccurrence(long localMidnight) {
    if (rules.isFixedOffset()) {
      return localMidnight - periodOf(localMidnight).offset;
    }
    LocalDateTime local = LocalDateTime.ofEpochSecond(localMidnight / 1000, 0, ZoneOffset.UTC);
    ZoneOffsetTransition change = rules.getTransition(local);
    return change != null && change.isGap()
        ? millis(change)
        : localMidnight - millis(rules.getOffset(local));
  }

  private static long millis(ZoneOffset offset) {
    return offset.getTotalSeconds() * 1000L;
  }

  private static long millis(ZoneOffsetTransition change) {
    return change.toEpochSecond() * 1000;
  }
}
