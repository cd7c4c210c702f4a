package dev.shardbench.datasets.generate;

import dev.shardbench.datasets.generate.GeneratedTable.Column;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;

/** A year of orders from tenants of very different sizes: tenant-1 is the largest. */
final class Orders {
  private static final List<String> STATUSES =
      List.of("delivered", "shipped", "paid", "cancelled", "returned");

  private Orders() {}

  static GeneratedTable table(GeneratorSettings settings) {
    Zipf tenants = new Zipf(settings.count("tenants", 1000, Zipf.MAX_RANKS));
    Zipf products = new Zipf(settings.count("products", 1000, Zipf.MAX_RANKS));
    Zipf statuses = new Zipf(STATUSES.size());
    return GeneratedTable.of(
        List.of(
            Column.keyword("tenant"),
            Column.keyword("month"),
            Column.keyword("status"),
            Column.keyword("product"),
            new Column("amount", "double"),
            new Column("created", "date")),
        settings.documents(100_000),
        (number, random) -> {
          LocalDateTime created = RandomValues.time(random);
          return List.of(
              "tenant-" + tenants.rank(random),
              created.getMonth().name().toLowerCase(Locale.ROOT),
              STATUSES.get(statuses.rank(random) - 1),
              "product-" + products.rank(random),
              RandomValues.price(1, 500, random),
              RandomValues.utc(created));
        });
  }
}
