package dev.shardbench.workloads.conformance;

import static dev.shardbench.workloads.conformance.Dice.object;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.conformance.Field.Kind;
import java.util.List;

/** Random queries of every kind that the engine runs. */
record RandomQueries(Dice dice) {
  ObjectNode query(int depth) {
    Field field = Field.of(dice, Kind.values());
    return switch (dice.between(0, depth > 0 ? 14 : 10)) {
      case 0 -> object(dice.pick("match_all", "match_all", "match_none"), object("boost", boost()));
      case 1, 2 ->
          object("term", object(field.name(), object("value", termOf(field), "boost", boost())));
      case 3 ->
          object(
              "terms",
              object(field.name(), dice.several(0, 5, () -> termOf(field)), "boost", boost()));
      case 4, 5, 6 -> range(field);
      case 7 -> object("exists", object("field", dice.percent(10) ? "shop" : field.name()));
      case 8 -> dice.percent(70) ? prefix() : ids();
      case 9 ->
          dice.percent(50)
              ? phrase(dice.percent(70) ? Field.of(dice, Kind.TEXT) : field)
              : queryString();
      case 10 -> match(dice.percent(70) ? Field.of(dice, Kind.TEXT) : field);
      case 11 -> object("constant_score", object("filter", query(depth - 1), "boost", boost()));
      default -> bool(depth - 1);
    };
  }

  ObjectNode range(Field field) {
    ObjectNode bounds =
        object(
            dice.pick("gt", "gte"),
            dice.maybe(70, bound(field)),
            dice.pick("lt", "lte"),
            dice.maybe(70, bound(field)),
            "boost",
            boost());
    // The server refuses a date beside a number, but only on shards that the range may match.
    boolean mixed =
        bounds.valueStream().anyMatch(JsonNode::isLong)
            && bounds.valueStream().anyMatch(JsonNode::isTextual);
    if (field.kind() == Kind.DATE && (mixed || dice.percent(40))) {
      bounds =
          object(
              dice.pick("gt", "gte"),
              dice.maybe(80, dateMath("2021-03")),
              dice.pick("lt", "lte"),
              dice.maybe(80, dateMath("2021-10")),
              "format",
              "strict_date_optional_time||yyyy-MM-dd HH",
              "time_zone",
              dice.maybe(60, Field.zone(dice)));
    }
    if (dice.percent(20)) {
      asTheJavaClientWrites(bounds, "gt", "from", "include_lower");
      asTheJavaClientWrites(bounds, "lt", "to", "include_upper");
    }
    return object("range", object(field.name(), bounds));
  }

  private static void asTheJavaClientWrites(
      ObjectNode bounds, String exclusive, String plain, String includes) {
    boolean inclusive = !bounds.has(exclusive);
    bounds.set(plain, bounds.remove(inclusive ? exclusive + "e" : exclusive));
    bounds.put(includes, inclusive);
  }

  private Object termOf(Field field) {
    return field.kind() == Kind.IP && dice.percent(30)
        ? dice.pick("10.0.0.0/8", "10.1.0.0/16", "192.168.1.8/30", "2001:db8::/32", "0.0.0.0/0")
        : field.value(dice);
  }

  private ObjectNode queryString() {
    return object(
        "query_string",
        object(
                "query", dice.percent(10) ? "*" : clauses(1),
                "default_operator", dice.maybe(25, "AND"),
                "minimum_should_match", dice.maybe(10, dice.pick(2, "50%")),
                "analyze_wildcard", dice.maybe(50, true),
                "lenient", dice.maybe(20, true),
                "phrase_slop", dice.maybe(10, 1),
                "time_zone", dice.maybe(10, "+05:30"),
                "boost", boost())
            .setAll(
                dice.<ObjectNode>pick(
                    object(),
                    object("default_field", "title"),
                    object("default_field", "tags"),
                    object("fields", List.of("title^2", "color")),
                    object("fields", List.of("t*s", "brand")))));
  }

  private String clauses(int depth) {
    return String.join(
        dice.pick(" ", " ", " AND ", " OR "),
        dice.several(1, 3, () -> dice.pick("", "", "", "", "+", "-", "NOT ") + clause(depth)));
  }

  private String clause(int depth) {
    String text = dice.pick("", "", "title:", "title: ", "color:", "tags:", "no_keyword:");
    return switch (dice.between(0, depth > 0 ? 7 : 6)) {
      case 0, 1, 2 ->
          text + dice.pick("red", "Red", "green", "blue", "été", "10", "red-green", "blue^2");
      case 3 -> text + dice.pick("\"red green\"", "\"a b\"", "\"green red\"~2", "\"\"");
      case 4 -> text + dice.pick("re*", "Re*", "r?d", "*e*n", "/gr.+/", "red-gr*");
      case 5 ->
          dice.pick(
              "count:[3 TO 40]",
              "count:{3 TO *]",
              "price:>=20.5",
              "sizes:<7",
              "count:7",
              "open:true",
              "time:[2021-03-01 TO 2021-06-01}",
              "time:2021-03-28",
              "tags:[a TO r]",
              "address:\"10.0.0.0/8\"");
      case 6 -> dice.pick("_exists_:brand", "sizes:*", "_exists_:shop", "*:*");
      default -> text + "(" + clauses(depth - 1) + ")";
    };
  }

  private ObjectNode phrase(Field field) {
    return object(
        "match_phrase",
        object(
            field.name(),
            object(
                "query", field.value(dice),
                "slop", dice.maybe(30, dice.between(0, 2)),
                "zero_terms_query", dice.maybe(20, "all"),
                "boost", boost())));
  }

  private Object bound(Field field) {
    return field.kind() == Kind.NUMBER && dice.percent(20)
        ? dice.between(-30, 300) / 4.0
        : field.value(dice);
  }

  /** The present is so far from the data that the server's clock and ours need not agree. */
  private String dateMath(String month) {
    String anchor = month + dice.pick("", "-14", "-28T02", "-31T02:30", "-28 01");
    String step = dice.pick("", "+1d", "-2w", "+1M", "-90m", "+12h", "-1y", "+y");
    String rounding = dice.pick("", "/d", "/w", "/M", "/h", "/y", "/m");
    return dice.pick(
        anchor, anchor + "||" + step + rounding, anchor + "||" + rounding + step, "now-1d/d");
  }

  private ObjectNode prefix() {
    Field field = Field.of(dice, Kind.KEYWORD, Kind.TEXT);
    return object("prefix", object(field.name(), dice.pick("", "r", "re", "u1", "c", "é")));
  }

  private ObjectNode ids() {
    return object("ids", object("values", dice.several(0, 4, () -> "d" + dice.skewed(500))));
  }

  private ObjectNode match(Field field) {
    return object(
        "match",
        object(
            field.name(),
            object(
                "query", field.value(dice),
                "operator", dice.maybe(30, "and"),
                "minimum_should_match", minimumShouldMatch(),
                "zero_terms_query", dice.maybe(20, "all"),
                "boost", boost())));
  }

  /** With no optional clause, the server heeds a minimum only on some shards. */
  private ObjectNode bool(int depth) {
    List<ObjectNode> should = clauses(60, 4, depth);
    return object(
        "bool",
        object(
            "must",
            clauses(30, 2, depth),
            "filter",
            clauses(30, 2, depth),
            "should",
            should,
            "adjust_pure_negative",
            dice.maybe(20, true),
            "must_not",
            clauses(30, 2, depth),
            "minimum_should_match",
            should == null ? null : minimumShouldMatch(),
            "boost",
            boost()));
  }

  private List<ObjectNode> clauses(int chance, int most, int depth) {
    return dice.percent(chance) ? dice.several(1, most, () -> query(depth)) : null;
  }

  private Object minimumShouldMatch() {
    return dice.maybe(25, dice.pick(0, 1, 2, -1, "50%", "-34%"));
  }

  private Double boost() {
    return dice.maybe(12, dice.pick(0.5, 2.0, 3.0));
  }
}
