package dev.shardbench.engine.aggregation.rounding;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RoundingTest {
  private static final long HOUR = 3_600_000;
  private static final List<String> ZONES =
      List.of(
          "Europe/Berlin",
          "America/Sao_Paulo",
          "Australia/Lord_Howe",
          "America/St_Johns",
          "Pacific/Apia",
          "America/Havana");
  private static final List<DateInterval> INTERVALS =
      List.of(
          new DateInterval.Fixed(HOUR, true),
          new DateInterval.Fixed(HOUR * 3 / 2, false),
          new DateInterval.Fixed(7 * HOUR, false),
          DateInterval.Calendar.DAY,
          DateInterval.Calendar.WEEK,
          DateInterval.Calendar.QUARTER);

  @Test
  void aRepeatedHourMakesTwoBuckets() {
    Rounding hours =
        new Rounding(
            new DateInterval.Fixed(HOUR, true), new ZoneClock(ZoneId.of("Europe/Berlin")), 0);
    long first = hours.floor(millis("2021-10-31T02:30:00+02:00"));
    assertThat(first).isEqualTo(millis("2021-10-31T02:00:00+02:00"));
    assertThat(hours.next(first)).isEqualTo(millis("2021-10-31T02:00:00+01:00"));
  }

  @Test
  void aDayWithNoMidnightStartsAtTheChange() {
    Rounding days =
        new Rounding(DateInterval.Calendar.DAY, new ZoneClock(ZoneId.of("America/Sao_Paulo")), 0);
    assertThat(days.floor(millis("2017-10-15T12:00:00-02:00")))
        .isEqualTo(millis("2017-10-15T01:00:00-02:00"));
  }

  @Test
  void aDayThatIsInterruptedIsNotListed() {
    Rounding days =
        new Rounding(DateInterval.Calendar.DAY, new ZoneClock(ZoneId.of("America/St_Johns")), 0);
    assertThat(
            Boundaries.over(
                days, millis("2006-10-27T00:00:00Z"), millis("2006-10-31T00:00:00Z"), 100))
        .isEmpty();
  }

  @Test
  void listedBoundariesAgreeWithTheCalendarAroundClockChanges() {
    Random random = new Random(3);
    int listed = 0;
    for (int round = 0; round < 1000; round++) {
      ZoneId zone = ZoneId.of(ZONES.get(random.nextInt(ZONES.size())));
      Rounding rounding =
          new Rounding(
              INTERVALS.get(random.nextInt(INTERVALS.size())),
              new ZoneClock(zone),
              random.nextInt(-2, 3) * HOUR);
      ZoneOffsetTransition change =
          zone.getRules().nextTransition(Instant.ofEpochSecond(random.nextInt(1_400_000_000)));
      long first = change.toEpochSecond() * 1000 - random.nextLong(48 * HOUR);
      Optional<Boundaries> boundaries = Boundaries.over(rounding, first, first + 50 * HOUR, 1000);
      for (long instant = first;
          boundaries.isPresent() && instant <= first + 50 * HOUR;
          instant += HOUR / 3) {
        long[] bucket = {instant};
        boundaries.get().locate(bucket, 1);
        assertThat(boundaries.get().start((int) bucket[0]))
            .isEqualTo(rounding.floor(instant))
            .isLessThanOrEqualTo(instant);
      }
      listed += boundaries.isPresent() ? 1 : 0;
    }
    assertThat(listed).isGreaterThan(900);
  }

  private static long millis(String instant) {
    return Instant.parse(instant).toEpochMilli();
  }
}
