package dev.shardbench.datasets.generate;

import dev.shardbench.datasets.generate.GeneratedTable.Column;
import java.time.LocalDate;
import java.util.List;

/** Daily readings from skewed countries, in no order of date. */
final class Weather {
  private static final List<String> ELEMENTS = List.of("TMAX", "TMIN", "PRCP", "SNOW", "SNWD");
  private static final List<String> DAYS =
      LocalDate.of(2021, 1, 1)
          .datesUntil(LocalDate.of(2024, 1, 1))
          .map(LocalDate::toString)
          .toList();

  private Weather() {}

  static GeneratedTable table(GeneratorSettings settings) {
    Zipf countries = new Zipf(settings.count("countries", 200, Zipf.MAX_RANKS));
    return GeneratedTable.of(
        List.of(
            Column.keyword("country"),
            Column.keyword("element"),
            new Column("date", "date"),
            new Column("value", "integer")),
        settings.documents(100_000),
        (number, random) ->
            List.of(
                "country-" + countries.rank(random),
                RandomValues.oneOf(ELEMENTS, random),
                RandomValues.oneOf(DAYS, random),
                random.nextInt(-500, 1501)));
  }
}
