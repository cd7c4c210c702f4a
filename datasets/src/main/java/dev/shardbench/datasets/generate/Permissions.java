package dev.shardbench.datasets.generate;

import dev.shardbench.datasets.generate.GeneratedTable.Column;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Users in groups, with roles, with policies. Each row names exactly {@code fan_out} rows of the
 * next table, so the size of every projection can be worked out from the settings.
 */
final class Permissions {
  private static final List<String> TABLES = List.of("users", "groups", "roles", "policies");
  private static final List<String> NOUNS = List.of("user", "group", "role", "policy");
  private static final List<Long> SIZES = List.of(100L, 100L, 500L, 2000L);
  private static final int MAX_VALUES = 10_000;

  private Permissions() {}

  static GeneratedTable table(GeneratorSettings settings) {
    int level = TABLES.indexOf(settings.choice("table", TABLES));
    long[] sizes = new long[TABLES.size()];
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = settings.count(TABLES.get(i), SIZES.get(i), GeneratorSettings.MAX_DOCUMENTS);
    }
    long documents = settings.documents(sizes[level]);
    int fanOut = (int) settings.count("fan_out", 3, MAX_VALUES);
    int values = (int) settings.count("values", 1, MAX_VALUES);
    int names = level == 0 ? 1 : values;
    String prefix = NOUNS.get(level) + "-";
    Column name = new Column("name", "keyword", names > 1);
    if (level == TABLES.size() - 1) {
      return GeneratedTable.of(
          List.of(name, new Column("description", "keyword", values > 1)),
          documents,
          (number, random) ->
              List.of(
                  variants(prefix + number, names),
                  variants("may read resource-" + number, values)));
    }
    String child = NOUNS.get(level + 1);
    long children = sizes[level + 1];
    if (fanOut > children) {
      throw settings.invalid(
          "fan_out", "at most the number of " + TABLES.get(level + 1) + " (" + children + ")");
    }
    return GeneratedTable.of(
        List.of(name, new Column(child, "keyword", fanOut > 1)),
        documents,
        (number, random) ->
            List.of(variants(prefix + number, names), references(child, children, fanOut, random)));
  }

  /** The first value is the key that other tables use. */
  private static Object variants(String first, int count) {
    return scalarOrList(
        IntStream.rangeClosed(1, count).mapToObj(i -> i == 1 ? first : first + "/" + i).toList());
  }

  /** Floyd's sampling: distinct rows, in one draw each. */
  private static Object references(String noun, long rows, int count, SplittableRandom random) {
    Set<Long> chosen = new LinkedHashSet<>();
    for (long top = rows - count + 1; top <= rows; top++) {
      if (!chosen.add(1 + random.nextLong(top))) {
        chosen.add(top);
      }
    }
    return scalarOrList(chosen.stream().map(row -> noun + "-" + row).toList());
  }

  private static Object scalarOrList(List<String> values) {
    return values.size() == 1 ? values.get(0) : values;
  }
}
