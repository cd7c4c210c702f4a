package dev.shardbench.workloads.source;

import static dev.shardbench.workloads.source.Store.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.engine.select.Model;
import dev.shardbench.engine.select.Selector;
import dev.shardbench.engine.select.Strategy;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.workloads.database.DuckDbQueries;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every strategy gives what one SQL query gives over the same rows. */
class SelectPropertyTest {
  private static final List<String> NUMBERS = List.of("key", "other", "amount", "keys");
  private static final List<String> WORDS = List.of("a", "ab", "B", "b", "");
  private static final Map<String, String> SIGNS =
      Map.of("eq", "=", "ne", "<>", "gt", ">", "gte", ">=", "lt", "<", "lte", "<=");
  private static final List<String> OPERATORS = List.of("eq", "ne", "gt", "gte", "lt", "lte");
  private static final List<Dataset> TABLES = List.of(table(1, 12), table(2, 40), table(3, 25));

  private final Random random = new Random(0);

  /** A step, and the SQL expression for its list of rows. */
  private record Step(ObjectNode json, String sql) {}

  @ParameterizedTest
  @CsvSource({
    "ENGINE,ENGINE,150",
    "DUCKDB,ENGINE,30",
    "ENGINE,DUCKDB,20",
    "POSTGRESQL,CLICKHOUSE,25",
    "CLICKHOUSE,ELASTICSEARCH,15",
    "ELASTICSEARCH,POSTGRESQL,25"
  })
  void everyStrategyEqualsSql(Store even, Store odd, int queries) {
    random.setSeed((even + " to " + odd).hashCode());
    for (int depth = 0; depth < TABLES.size(); depth++) {
      Store.DUCKDB.with(name(depth), TABLES.get(depth), "key");
      (depth % 2 == 0 ? even : odd).with(name(depth), TABLES.get(depth), "key");
    }
    int withChildren = 0;
    try (Source first = even.open();
        Source second = odd == even ? first : odd.open();
        DuckDbQueries oracle = DuckDbQueries.open(Path.of(Store.DUCKDB.address().location()), 1)) {
      Selector selector =
          new Selector(
              Map.of("s0", first, "s1", second),
              Map.of("Root", new Model("s0", name(0), Map.of())));
      for (int i = 0; i < queries; i++) {
        Step root = step(0);
        byte[] request = root.json().put("root", "Root").toString().getBytes(UTF_8);
        JsonNode expected =
            Store.parse(oracle.run("SELECT " + root.sql(), List.of(), Duration.ofMinutes(1)))
                .at("/rows/0/0");
        for (Strategy strategy : Strategy.values()) {
          assertThat(Store.parse(selector.select(request, strategy, new Trace())).get("data"))
              .as("%s: %s", strategy, root.json())
              .isEqualTo(expected);
        }
        withChildren +=
            expected.findValues("step0").stream().anyMatch(rows -> !rows.isEmpty()) ? 1 : 0;
      }
    }
    assertThat(withChildren).isGreaterThan(queries / 3);
  }

  private Step step(int depth) {
    ObjectNode step = JsonNodeFactory.instance.objectNode();
    ObjectNode query = step.putObject("query");
    String row = "t" + depth;
    StringJoiner where = new StringJoiner(" AND ").add("true");
    for (int left = random.nextInt(2); left > 0; left--) {
      constant(query, row, where);
    }
    for (int i = 0, count = depth == 0 ? 0 : pick(List.of(0, 1, 1, 1, 1, 2, 2)); i < count; i++) {
      reference(query, depth, i == 0 && random.nextInt(5) > 0 ? "eq" : pick(OPERATORS), where);
    }
    // With the id first, no two rows tie.
    step.set("selection", json("{'id':true,'key':true,'word':true}"));
    String fields = "'id': " + row + ".id, 'key': " + row + ".key, 'word': " + row + ".word";
    for (int i = 0, count = depth == 0 ? 1 + random.nextInt(2) : depth == 1 ? random.nextInt(2) : 0;
        i < count;
        i++) {
      Step child = step(depth + 1);
      child
          .json()
          .putObject("model")
          .put("sync", "s" + (depth + 1) % 2)
          .put("name", "M")
          .put("dataPath", name(depth + 1));
      query.set("step" + i, child.json());
      fields += ", 'step" + i + "': " + child.sql();
    }
    String sortBy = random.nextBoolean() ? pick(List.of("key", "amount", "word", "day")) : null;
    String direction = sortBy == null ? "ASC" : pick(List.of("ASC", "DESC"));
    if (sortBy != null) {
      step.put("sortBy", sortBy).put("direction", direction);
    }
    int offset = pick(List.of(0, 0, 0, 1, 2));
    int limit = pick(depth == 0 ? List.of(5, 100) : List.of(0, 1, 1, 2, 3, 3, 100, 100));
    step.put("offset", offset);
    if (limit < 100) {
      step.put("limit", limit);
    }
    String rows =
        "SELECT {"
            + fields
            + "} AS fields, "
            + row
            + ".id, "
            + row
            + "."
            + (sortBy == null ? "id" : sortBy)
            + " AS sorted FROM \""
            + name(depth)
            + "\" "
            + row
            + " WHERE "
            + where;
    String list =
        "SELECT list(fields ORDER BY sorted " + direction + " NULLS LAST, id) FROM (" + rows + ")";
    return new Step(
        step, "coalesce((" + list + ")[" + (offset + 1) + ":" + (offset + limit) + "], [])");
  }

  private void constant(ObjectNode query, String row, StringJoiner where) {
    String column = pick(List.of("key", "amount", "keys", "word", "day"));
    String literal =
        switch (column) {
          case "word" -> "'" + pick(WORDS) + "'";
          case "day" -> "'2024-01-0" + (1 + random.nextInt(5)) + "'";
          default -> pick(List.of("1", "2", "2.5", "3"));
        };
    String operator = column.equals("word") && random.nextBoolean() ? "includes" : pick(OPERATORS);
    query.withObjectProperty(column).set(operator, json(literal));
    where.add(test(row + "." + column, operator, literal));
  }

  private void reference(ObjectNode query, int depth, String operator, StringJoiner where) {
    String column = pick(List.of("key", "key", "other", "amount", "keys", "word", "day"));
    String parent = NUMBERS.contains(column) ? pick(NUMBERS) : column;
    if (!query.path(column).has(operator)) {
      query.withObjectProperty(column).set(operator, json("{'@ref':['" + parent + "']}"));
      where.add(test("t" + depth + "." + column, operator, "t" + (depth - 1) + "." + parent));
    }
  }

  private static String test(String left, String operator, String right) {
    if (left.endsWith("keys")) {
      return "len([a FOR a IN " + left + " IF " + test("a", operator, right) + "]) > 0";
    }
    if (right.endsWith("keys")) {
      return "len([b FOR b IN " + right + " IF " + test(left, operator, "b") + "]) > 0";
    }
    return operator.equals("includes")
        ? "contains(" + left + ", " + right + ")"
        : left + " " + SIGNS.get(operator) + " " + right;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String name(int depth) {
    return "select-depth-" + depth;
  }

  /** Few distinct values, so that keys repeat; a sixth of them missing; some only in one table. */
  private static Dataset table(int seed, int rows) {
    Random random = new Random(seed);
    List<JsonNode> documents = new ArrayList<>();
    for (int id = 0; id < rows; id++) {
      ObjectNode document = JsonNodeFactory.instance.objectNode();
      document
          .put("key", seed + random.nextInt(5))
          .put("other", random.nextInt(4))
          .put("amount", random.nextInt(10) / 2.0);
      document
          .put("word", WORDS.get(random.nextInt(WORDS.size())))
          .put("day", "2024-01-0" + (1 + random.nextInt(5)));
      ArrayNode keys = document.putArray("keys");
      IntStream.range(0, random.nextInt(4)).forEach(i -> keys.add(random.nextInt(6)));
      for (String field : List.of("key", "other", "amount", "word", "day")) {
        if (random.nextInt(6) == 0) {
          document.putNull(field);
        }
      }
      documents.add(document.put("id", id));
    }
    return Store.dataset(
        "id:long key:long other:integer amount:double keys:long word:keyword day:date", documents);
  }
}
