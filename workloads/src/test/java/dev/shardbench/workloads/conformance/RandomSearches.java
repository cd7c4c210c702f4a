package dev.shardbench.workloads.conformance;

import static dev.shardbench.workloads.conformance.Dice.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.conformance.Field.Kind;
import java.util.ArrayList;
import java.util.List;

/** Random search bodies: some for hits, some for aggregations, a few for both. */
record RandomSearches(Dice dice) {
  ObjectNode body() {
    RandomQueries queries = new RandomQueries(dice);
    boolean aggregates = dice.percent(65);
    ObjectNode body = !aggregates || dice.percent(10) ? hits() : object("size", 0);
    Object query = dice.percent(15) ? queries.range(Field.of(dice, Kind.DATE)) : queries.query(2);
    return body.setAll(
        object(
            "query",
            dice.maybe(aggregates ? 50 : 90, query),
            "track_total_hits",
            dice.maybe(30, dice.pick(true, false, 5, 100)),
            "timeout",
            dice.maybe(5, "60s"),
            "script_fields",
            dice.maybe(5, object()),
            "runtime_mappings",
            dice.maybe(5, object()),
            "aggs",
            aggregates ? new RandomAggregations(dice).top() : null));
  }

  private ObjectNode hits() {
    return object(
        "size",
        dice.maybe(70, dice.pick(0, 1, 3, 25)),
        "from",
        dice.maybe(20, dice.between(0, 12)),
        "sort",
        dice.maybe(60, sort()),
        "collapse",
        dice.maybe(15, object("field", dice.pick("color", "user", "brand", "count", "price"))),
        "track_scores",
        dice.maybe(10, true),
        "stored_fields",
        dice.maybe(10, dice.pick(List.of("*"), List.of(), List.of("color"))),
        "_source",
        dice.maybe(70, source()),
        "fields",
        dice.maybe(30, dice.several(1, 3, this::field)));
  }

  private List<Object> sort() {
    List<Object> keys = new ArrayList<>(dice.several(1, 2, this::sortKey));
    if (dice.percent(50)) {
      keys.add(object(Corpus.SERIAL, dice.pick("asc", "desc")));
    }
    return keys;
  }

  private Object sortKey() {
    if (dice.percent(12)) {
      return dice.pick("_score", "_doc", object("_score", "asc"), object("_doc", "desc"));
    }
    Field field = Field.withDocValues(dice);
    Object missing =
        field.kind() == Kind.NUMBER
            ? dice.pick("_first", "_last", 3)
            : dice.pick("_first", "_last");
    return object(
        field.name(),
        object(
            "order", dice.maybe(70, dice.pick("asc", "desc")),
            "mode", dice.maybe(25, dice.pick("min", "max")),
            "missing", dice.maybe(30, missing),
            "format",
                field.name().equals("time")
                    ? dice.maybe(
                        40, dice.pick("epoch_millis", "date_time", "strict_date_optional_time"))
                    : null,
            "unmapped_type", field.mapped() ? null : field.mapping().get("type")));
  }

  private Object source() {
    return dice.pick(
        false,
        names(),
        object("includes", dice.maybe(60, names()), "excludes", dice.maybe(60, names())));
  }

  private List<String> names() {
    return dice.several(1, 3, this::name);
  }

  private String name() {
    return dice.percent(60)
        ? Field.of(dice, Kind.values()).name()
        : dice.pick("*", "s*", "shop", "shop.*", "*.city", "t*e*", "*s");
  }

  private Object field() {
    return dice.percent(75)
        ? name()
        : object(
            "field",
            Field.of(dice, Kind.DATE).name(),
            "format",
            RandomAggregations.dateFormat(dice));
  }
}
