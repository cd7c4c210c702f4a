package dev.shardbench.workloads.advise.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.targets.ResponseTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Random documents with missing, empty and repeated values, and random searches of the forms that
 * rules look for. In both, ` stands for ".
 */
record RandomSearch(Random random, boolean scripts) {
  static final String MAPPING =
      """
      {`properties`: {`id`: {`type`: `integer`}, `tag`: {`type`: `keyword`}, `code`: {`type`: `keyword`},
        `lower`: {`type`: `keyword`, `normalizer`: `lowercase`}, `hidden`: {`type`: `keyword`, `index`: false},
        `one`: {`type`: `long`}, `some`: {`type`: `long`}, `many`: {`type`: `long`}, `zero`: {`type`: `long`, `null_value`: 0},
        `price`: {`type`: `float`}, `day`: {`type`: `date`}, `text`: {`type`: `text`}}}
      """;

  private static final String[] WORDS = {"ab", "abc", "b", "ba", "cab", ""};

  static JsonNode json(String text) {
    return ResponseTree.parse(text.replace('`', '"').getBytes(UTF_8));
  }

  JsonNode document(int id) {
    Supplier<String> number = () -> Integer.toString(random.nextInt(8));
    Supplier<String> word = () -> "`" + pick(WORDS) + "`";
    List<String> fields = new ArrayList<>(List.of("`id`: " + id, "`one`: " + number.get()));
    Stream.of(
            "`tag`: [" + several(0, 3, word) + "]",
            "`code`: " + word.get(),
            "`hidden`: " + word.get(),
            "`lower`: `" + pick("Ab", "ab", "B") + "`",
            "`some`: " + pick(number.get(), number.get(), "null", "[]"),
            "`many`: [" + several(0, 3, number) + "]",
            "`zero`: [" + number.get() + pick("", ", null") + "]",
            "`price`: 0." + number.get(),
            "`day`: `2024-01-0"
                + (1 + random.nextInt(4))
                + "T"
                + pick("00", "12", "23")
                + ":00:00Z`",
            "`text`: `" + several(0, 6, () -> pick(WORDS)).replace(",", "") + "`")
        .filter(any -> random.nextInt(6) > 0)
        .forEach(fields::add);
    return json("{" + String.join(", ", fields) + "}");
  }

  JsonNode body() {
    String minimum = ", `min_score`: " + pick("0.57", "1.37", "2.11");
    String sort = ", `sort`: [`id`]";
    String aggregation =
        ", `aggs`: {`a`: {`terms`: {`field`: `tag`, `size`: 3}, `aggs`: {`b`: {`cardinality`: {`field`: `code`}}, `c`: {`terms`: {`field`: `code`}}}}}";
    return json(
        "{`size`: 500, `_source`: false, `query`: "
            + bool(2)
            + pick("", "", sort, sort, sort + minimum, minimum)
            + sometimes(10, aggregation)
            + "}");
  }

  private String bool(int depth) {
    List<String> parts = new ArrayList<>();
    for (String part : List.of("must", "filter", "should", "must_not")) {
      if (random.nextInt(5) < 2) {
        String field = pick("tag", "many");
        Supplier<String> clause =
            part.matches("should|must_not") && random.nextInt(3) == 0
                ? () -> term(field)
                : () -> query(depth - 1);
        parts.add("`" + part + "`: [" + several(1, part.equals("should") ? 3 : 2, clause) + "]");
        if (part.equals("should") && random.nextInt(3) == 0) {
          parts.add("`minimum_should_match`: " + pick("0", "1", "2", "2", "`60%`"));
        }
      }
    }
    return "{`bool`: {" + (String.join(", ", parts) + options()).replaceFirst("^, ", "") + "}}";
  }

  private String query(int depth) {
    return switch (random.nextInt(depth > 0 ? 14 : 8)) {
      case 0 -> term(pick("tag", "code", "some", "many", "text"));
      case 1, 2 -> range();
      case 3 ->
          "{`wildcard`: {`"
              + pick("tag", "text")
              + "`: {`value`: `"
              + pick("a*", "ab*", "b*", "?a*", "c*b*")
              + "`"
              + options()
              + "}}}";
      case 4, 5 -> scripts ? script() : "{`exists`: {`field`: `" + pick("tag", "many") + "`}}";
      case 6 -> "{`match_all`: {" + options().replaceFirst("^, ", "") + "}}";
      case 7 -> "{`match`: {`text`: `ab b`}}";
      case 8 -> "{`function_score`: {`query`: " + bool(depth) + ", `min_score`: 0.83}}";
      case 9 -> "{`constant_score`: {`filter`: " + bool(depth) + options() + "}}";
      default -> bool(depth);
    };
  }

  private String term(String field) {
    String value =
        field.matches("some|many") ? Integer.toString(random.nextInt(8)) : "`" + pick(WORDS) + "`";
    return "{`term`: {`" + field + "`: {`value`: " + value + options() + "}}}";
  }

  private String range() {
    String field = pick("one", "some", "many", "zero", "price", "day");
    IntFunction<String> bound =
        from -> {
          int value = from + random.nextInt(2);
          return field.equals("day")
              ? "`2024-01-0" + value + pick("", "||/d", "T12:00:00Z") + "`"
              : field.equals("price") ? "0." + value : value + pick("", "", ".5");
        };
    String lower = "`" + pick("gt", "gte") + "`: " + bound.apply(1);
    String upper = "`" + pick("lt", "lte") + "`: " + bound.apply(3);
    return "{`range`: {`"
        + field
        + "`: {"
        + pick(lower, upper, lower + ", " + upper)
        + options()
        + "}}}";
  }

  private String script() {
    String source = several(1, 2, this::comparison).replace(", ", " && ");
    return "{`script`: {`script`: {`source`: `"
        + source
        + "`, `params`: {`n`: "
        + random.nextInt(8)
        + "}}"
        + options()
        + "}}";
  }

  private String comparison() {
    String field = pick("one", "some", "many", "price", "tag", "lower");
    String test =
        switch (field) {
          case "tag", "lower" -> pick("==", "!=") + " '" + pick("ab", "Ab") + "'";
          case "price" -> pick(">", "<=") + " 0." + pick("3", "5");
          default ->
              pick("==", "!=", "<", "<=", ">", ">=") + " " + pick("params.n", "params.n", "2.5");
        };
    return "doc['" + field + "'].size() > 0 && doc['" + field + "'].value " + test;
  }

  private String options() {
    return sometimes(5, ", `boost`: " + pick("2", "0.5"))
        + sometimes(6, ", `_name`: `n" + random.nextInt(1 << 30) + "`");
  }

  private String sometimes(int oneIn, String text) {
    return random.nextInt(oneIn) == 0 ? text : "";
  }

  private String several(int least, int most, Supplier<String> item) {
    return Stream.generate(item)
        .limit(least + random.nextInt(most - least + 1))
        .collect(Collectors.joining(", "));
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
