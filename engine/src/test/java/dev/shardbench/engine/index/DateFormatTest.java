package dev.shardbench.engine.index;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DateFormatTest {
  private static final long YEAR_MILLIS = 365 * 86_400_000L;

  @ParameterizedTest
  @ValueSource(strings = {"UTC", "Europe/Berlin", "America/St_Johns", "-00:30"})
  void isoDatesAreWrittenAsTheJdkWritesThem(String name) {
    ZoneId zone = ZoneId.of(name);
    DateFormat format = DateFormat.of("strict_date_optional_time");
    DateTimeFormatter expected =
        DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSXXX", Locale.ROOT).withZone(zone);

    new Random(5)
        .longs(2000, -3000 * YEAR_MILLIS, 9000 * YEAR_MILLIS)
        .forEach(
            millis ->
                assertThat(format.format(millis, zone))
                    .isEqualTo(expected.format(Instant.ofEpochMilli(millis))));
  }
}
