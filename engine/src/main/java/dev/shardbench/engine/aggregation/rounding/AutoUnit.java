package dev.shardbench.engine.aggregation.rounding;

import java.util.stream.IntStream;

/** The units among which an {@code auto_date_histogram} chooses, each with its multiples. */
public enum AutoUnit {
  SECOND("s", new DateInterval.Fixed(1000, true), 1, 5, 10, 30),
  MINUTE("m", new DateInterval.Fixed(60_000, true), 1, 5, 10, 30),
  HOUR("h", new DateInterval.Fixed(3_600_000, true), 1, 3, 12),
  DAY("d", DateInterval.Calendar.DAY, 1, 7),
  MONTH("M", DateInterval.Calendar.MONTH, 1, 3),
  YEAR("y", DateInterval.Calendar.YEAR, 1, 5, 10, 20, 50, 100);

  private static final long MILLIS_OF_A_USUAL_MONTH = 30 * DateInterval.DAY_MILLIS;

  private final String symbol;

  @SuppressWarnings("ImmutableEnumChecker") // Both kinds of interval are immutable.
  private final DateInterval interval;

  @SuppressWarnings("ImmutableEnumChecker") // Never written.
  private final int[] multiples;

  AutoUnit(String symbol, DateInterval interval, int... multiples) {
    this.symbol = symbol;
    this.interval = interval;
    this.multiples = multiples;
  }

  public Rounding in(ZoneClock clock) {
    return new Rounding(interval, clock, 0);
  }

  /** The next larger one. There must be one. */
  @SuppressWarnings("EnumOrdinal") // They are declared by size.
  public AutoUnit larger() {
    return values()[ordinal() + 1];
  }

  /** The most buckets of this unit that can be merged into so many. */
  public long capacity(int buckets) {
    return this == YEAR ? Long.MAX_VALUE : (long) buckets * multiples[multiples.length - 1];
  }

  /** A server gives the unit up once its first and last keys are further apart than this. */
  public long widestSpan(int buckets) {
    return this == YEAR
        ? Long.MAX_VALUE
        : capacity(buckets) * (this == MONTH ? MILLIS_OF_A_USUAL_MONTH : interval.shortestMillis());
  }

  /** The smallest multiple that merges so many buckets into at most {@code wanted}, or else 1. */
  public int multiple(int buckets, int wanted) {
    return IntStream.of(multiples)
        .filter(each -> (buckets + each - 1) / each <= wanted)
        .findFirst()
        .orElse(1);
  }

  public String label(int multiple) {
    return multiple + symbol;
  }
}
