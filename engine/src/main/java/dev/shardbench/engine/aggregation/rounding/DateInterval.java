package dev.shardbench.engine.aggregation.rounding;

import java.time.LocalDate;

/** A division of local time, which is counted in milliseconds from the local 1970-01-01T00:00. */
public sealed interface DateInterval {
  long DAY_MILLIS = 86_400_000;

  /** The start of the interval that holds this local time. */
  long floor(long local);

  /** The start of the interval after the one that starts at this local time. */
  long after(long start);

  /** A lower bound on the length of an interval, clock changes aside. */
  long shortestMillis();

  /** Intervals of one length, counted from the epoch. */
  record Fixed(long shortestMillis, boolean wholeClockUnit) implements DateInterval {
    @Override
    public long floor(long local) {
      return local - Math.floorMod(local, shortestMillis);
    }

    @Override
    public long after(long start) {
      return start + shortestMillis;
    }
  }

  /** Intervals that start at midnight. Weeks start on Monday. */
  enum Calendar implements DateInterval {
    DAY(1, 0),
    WEEK(7, 0),
    MONTH(28, 1),
    QUARTER(90, 3),
    YEAR(365, 12);

    private static final int DAYS_FROM_MONDAY_TO_EPOCH = 3;

    private final int days;
    private final int months;

    Calendar(int days, int months) {
      this.days = days;
      this.months = months;
    }

    @Override
    public long floor(long local) {
      long day = Math.floorDiv(local, DAY_MILLIS);
      if (months == 0) {
        return (day - Math.floorMod(day + DAYS_FROM_MONDAY_TO_EPOCH, days)) * DAY_MILLIS;
      }
      LocalDate date = LocalDate.ofEpochDay(day);
      int month = (date.getMonthValue() - 1) / months * months + 1;
      return LocalDate.of(date.getYear(), month, 1).toEpochDay() * DAY_MILLIS;
    }

    @Override
    public long after(long start) {
      if (months == 0) {
        return start + shortestMillis();
      }
      return LocalDate.ofEpochDay(start / DAY_MILLIS).plusMonths(months).toEpochDay() * DAY_MILLIS;
    }

    @Override
    public long shortestMillis() {
      return days * DAY_MILLIS;
    }
  }
}
