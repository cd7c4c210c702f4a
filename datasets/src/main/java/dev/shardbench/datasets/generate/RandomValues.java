package dev.shardbench.datasets.generate;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.SplittableRandom;

/** Uniform draws of the kinds of value that several generators have. */
final class RandomValues {
  private static final LocalDate YEAR = LocalDate.of(2024, 1, 1);
  private static final long SECONDS_PER_DAY = 86_400;

  private RandomValues() {}

  static String oneOf(List<String> values, SplittableRandom random) {
    return values.get(random.nextInt(values.size()));
  }

  /** Decimal, because the digits printed for a double differ between JDKs. */
  static BigDecimal price(int min, int max, SplittableRandom random) {
    return BigDecimal.valueOf(random.nextInt(min * 100, max * 100 + 1), 2);
  }

  /** A second of 2024. */
  static LocalDateTime time(SplittableRandom random) {
    return YEAR.atStartOfDay().plusSeconds(random.nextLong(YEAR.lengthOfYear() * SECONDS_PER_DAY));
  }

  static String utc(LocalDateTime time) {
    return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time) + "Z";
  }
}
