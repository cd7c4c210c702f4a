package dev.shardbench.workloads.joins;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** Seeded documents, and queries on them that are written both as JSON and as SQL. */
final class RandomJoins {
  static final List<String> TABLES = List.of("a", "b", "c");

  /** Every field but {@code home} has no values, one or several. */
  static final String MAPPING =
      """
      {"properties": {"home": {"type": "keyword"}, "word": {"type": "keyword"},
        "dense": {"type": "integer"}, "sparse": {"type": "long"}, "real": {"type": "double"}}}
      """;

  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;
  private static final List<String> TEXT_KEYS = List.of("_id", "home", "word");
  private static final List<String> NUMBER_KEYS = List.of("dense", "sparse", "real");
  private static final long[] FAR_APART = {Long.MIN_VALUE, -1, 0, 3, 1L << 40, Long.MAX_VALUE};
  private static final int VALUES = 40;

  /** A query, and the condition on a row in which every column is a list. */
  record Clause(ObjectNode json, String sql) {}

  /** A join, and what the pair of a parent {@code t0} and its child {@code t1} satisfies. */
  record Join(Clause clause, String child, String pairSql) {}

  private final Random random;

  RandomJoins(long seed) {
    random = new Random(seed);
  }

  ObjectNode document() {
    ObjectNode document = JSON.objectNode().put("home", word());
    document.set("word", some(this::word));
    document.set("dense", some(() -> random.nextInt(VALUES) - 5));
    document.set("sparse", some(() -> FAR_APART[random.nextInt(FAR_APART.length)]));
    document.set("real", some(() -> random.nextInt(VALUES) / 2.0));
    return document;
  }

  private String word() {
    int number = random.nextInt(VALUES);
    return number % 7 == 0 ? "é" + number : Integer.toString(number);
  }

  private ArrayNode some(Supplier<Object> value) {
    ArrayNode values = JSON.arrayNode();
    for (int left = List.of(0, 1, 1, 1, 2, 3).get(random.nextInt(6)); left > 0; left--) {
      values.addPOJO(value.get());
    }
    return values;
  }

  /** A condition on the row {@code t<depth>}. */
  Clause query(int depth) {
    return switch (random.nextInt(depth < 2 ? 6 : 2)) {
      case 0 -> range(depth);
      case 1 -> new Clause(wrap("match_all", JSON.objectNode()), "TRUE");
      case 2, 3 -> join(depth).clause();
      default -> bool(depth);
    };
  }

  Join join(int depth) {
    List<String> keys = random.nextBoolean() ? TEXT_KEYS : NUMBER_KEYS;
    String parentKey = pick(keys);
    String childKey = pick(keys);
    String child = pick(TABLES);
    Clause inner = query(depth + 1);
    ObjectNode join = JSON.objectNode();
    join.putArray("indices").add(child);
    join.putArray("on").add(parentKey).add(childKey);
    join.putObject("request").set("query", inner.json());
    String row = "t" + (depth + 1);
    String pair =
        "list_has_any(t"
            + depth
            + "."
            + parentKey
            + ", "
            + row
            + "."
            + childKey
            + ") AND "
            + inner.sql();
    String exists = "EXISTS (SELECT 1 FROM " + child + " " + row + " WHERE " + pair + ")";
    return new Join(new Clause(wrap("join", join), exists), child, pair);
  }

  private Clause range(int depth) {
    int limit = random.nextInt(VALUES) - 5;
    return new Clause(
        wrap("range", wrap("dense", JSON.objectNode().put("lt", limit))),
        "coalesce(list_min(t" + depth + ".dense) < " + limit + ", FALSE)");
  }

  private Clause bool(int depth) {
    String occurrence = pick(List.of("must", "filter", "should", "must_not"));
    ObjectNode bool = JSON.objectNode();
    List<String> conditions = new ArrayList<>();
    for (Clause clause :
        List.of(join(depth).clause(), random.nextBoolean() ? range(depth) : join(depth).clause())) {
      bool.withArray(occurrence).add(clause.json());
      conditions.add((occurrence.equals("must_not") ? "NOT " : "") + clause.sql());
    }
    String operator = occurrence.equals("should") ? " OR " : " AND ";
    return new Clause(wrap("bool", bool), "(" + String.join(operator, conditions) + ")");
  }

  private static ObjectNode wrap(String key, ObjectNode value) {
    return JSON.objectNode().set(key, value);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
