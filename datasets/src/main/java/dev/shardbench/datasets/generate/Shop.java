package dev.shardbench.datasets.generate;

import dev.shardbench.datasets.generate.GeneratedTable.Column;
import java.util.List;

/** Customers and their visits, which are spread evenly over the customers. */
final class Shop {
  private static final List<String> SEGMENTS =
      List.of("consumer", "business", "enterprise", "education", "government");
  private static final List<String> PAGES =
      List.of("/home", "/search", "/product", "/cart", "/pay", "/account", "/help", "/returns");
  private static final long CUSTOMERS = 1000;

  private Shop() {}

  static GeneratedTable customers(GeneratorSettings settings) {
    return GeneratedTable.of(
        List.of(new Column("id", "long"), Column.keyword("name"), Column.keyword("segment")),
        settings.documents(CUSTOMERS),
        (number, random) ->
            List.of(number, "customer-" + number, RandomValues.oneOf(SEGMENTS, random)));
  }

  static GeneratedTable visits(GeneratorSettings settings) {
    long customers = settings.count("customers", CUSTOMERS, GeneratorSettings.MAX_DOCUMENTS);
    Zipf pages = new Zipf(PAGES.size());
    return GeneratedTable.of(
        List.of(
            new Column("id", "long"),
            new Column("customer_id", "long"),
            Column.keyword("page"),
            new Column("at", "date"),
            new Column("duration", "integer")),
        settings.documents(100_000),
        (number, random) ->
            List.of(
                number,
                1 + random.nextLong(customers),
                PAGES.get(pages.rank(random) - 1),
                RandomValues.utc(RandomValues.time(random)),
                random.nextInt(1, 601)));
  }
}
