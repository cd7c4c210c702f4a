package dev.shardbench.datasets.generate;

import dev.shardbench.datasets.generate.GeneratedTable.Column;
import java.util.List;

/** Flights with skewed countries. Routing by country keeps each city on one shard. */
final class Flights {
  private static final List<String> COUNTRIES =
      List.of(
          ("US IT CN JP CA DE GB IN RU AU AR CO EC ZA NO PL SE CH KR MX FR ES AE CL AT BR DK FI NL PE"
                  + " TR PR")
              .split(" ", -1));
  private static final List<String> CARRIERS =
      List.of("Aurora Air", "Blue Heron", "Cirrus Lines", "Dune Airways");
  private static final int CITIES_PER_COUNTRY = 16;

  private Flights() {}

  static GeneratedTable table(GeneratorSettings settings) {
    Zipf countries = new Zipf(COUNTRIES.size());
    return GeneratedTable.of(
        List.of(
            Column.keyword("OriginCountry"),
            Column.keyword("OriginCityName"),
            Column.keyword("DestCountry"),
            Column.keyword("Carrier"),
            new Column("AvgTicketPrice", "float"),
            new Column("timestamp", "date")),
        settings.documents(100_000),
        (number, random) -> {
          String origin = COUNTRIES.get(countries.rank(random) - 1);
          return List.of(
              origin,
              origin + "-city-" + (1 + random.nextInt(CITIES_PER_COUNTRY)),
              COUNTRIES.get(countries.rank(random) - 1),
              RandomValues.oneOf(CARRIERS, random),
              RandomValues.price(100, 1200, random),
              RandomValues.utc(RandomValues.time(random)));
        });
  }
}
