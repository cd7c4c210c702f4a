package dev.shardbench.datasets.generate;

import dev.shardbench.datasets.generate.GeneratedTable.Column;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/** A year of events in shops, in the order of time. */
final class Logs {
  private static final List<String> KINDS =
      List.of("view", "search", "click", "cart", "purchase", "review", "refund");
  private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");
  private static final double YEAR_MILLIS = 366 * 86_400_000.0;
  private static final int TAGS = 40;
  private static final int MAX_TAGS_PER_EVENT = 3;
  private static final int VOCABULARY = 10_000;
  private static final int WORDS_PER_MESSAGE = 6;

  private Logs() {}

  static GeneratedTable table(GeneratorSettings settings) {
    long documents = settings.documents(100_000);
    Zipf shops = new Zipf(settings.count("shops", 300, Zipf.MAX_RANKS));
    long users = settings.count("users", 300_000, GeneratorSettings.MAX_DOCUMENTS);
    Zipf words = new Zipf(VOCABULARY);
    return GeneratedTable.of(
        List.of(
            new Column("time", "date"),
            Column.keyword("shop"),
            Column.keyword("kind"),
            Column.keyword("user"),
            new Column("tags", "keyword", true),
            new Column("price", "double"),
            new Column("message", "text")),
        documents,
        (number, random) -> {
          double share = ((double) (number - 1) + random.nextDouble()) / (double) documents;
          return List.of(
              START.plusMillis((long) (share * YEAR_MILLIS)).toString(),
              "shop-" + shops.rank(random),
              RandomValues.oneOf(KINDS, random),
              "user-" + (1 + random.nextLong(users)),
              tags(random),
              RandomValues.price(1, 500, random),
              message(words, random));
        });
  }

  private static List<String> tags(SplittableRandom random) {
    int count = random.nextInt(1, MAX_TAGS_PER_EVENT + 1);
    return random.ints(1, TAGS + 1).distinct().limit(count).mapToObj(tag -> "tag-" + tag).toList();
  }

  private static String message(Zipf words, SplittableRandom random) {
    StringJoiner message = new StringJoiner(" ");
    for (int i = 0; i < WORDS_PER_MESSAGE; i++) {
      message.add("word" + words.rank(random));
    }
    return message.toString();
  }
}
