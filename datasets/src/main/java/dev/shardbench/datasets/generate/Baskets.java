package dev.shardbench.datasets.generate;

import dev.shardbench.datasets.generate.GeneratedTable.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Orders with their lines, in two shapes that hold the same lines for the same seed. */
final class Baskets {
  private static final List<String> CHANNELS = List.of("web", "app", "shop", "phone");
  private static final int MAX_LINES = 7;

  private Baskets() {}

  static GeneratedTable table(GeneratorSettings settings) {
    boolean nested = settings.choice("shape", List.of("nested", "flat")).equals("nested");
    long orders = settings.count("orders", 25_000, GeneratorSettings.MAX_DOCUMENTS);
    Zipf products = new Zipf(settings.count("products", 1000, Zipf.MAX_RANKS));
    List<Column> members =
        List.of(
            Column.keyword("product"),
            new Column("quantity", "integer"),
            new Column("price", "double"));
    return new GeneratedTable(
        List.of(
            new Column("order", "long"),
            Column.keyword("channel"),
            new Column("lines", nested ? "nested" : "object", false, members)),
        random ->
            LongStream.rangeClosed(1, orders)
                .boxed()
                .flatMap(order -> documents(order, nested, products, random))
                .iterator());
  }

  private static Stream<List<Object>> documents(
      long order, boolean nested, Zipf products, SplittableRandom random) {
    String channel = RandomValues.oneOf(CHANNELS, random);
    List<Object> lines = new ArrayList<>();
    for (int left = random.nextInt(1, MAX_LINES + 1); left > 0; left--) {
      Map<String, Object> line = new LinkedHashMap<>();
      line.put("product", "product-" + products.rank(random));
      line.put("quantity", random.nextInt(1, 6));
      line.put("price", RandomValues.price(1, 200, random));
      lines.add(line);
    }
    return (nested ? Stream.<Object>of(lines) : lines.stream())
        .map(held -> List.of(order, channel, held));
  }
}
