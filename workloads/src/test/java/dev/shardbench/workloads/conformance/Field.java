package dev.shardbench.workloads.conformance;

import static dev.shardbench.workloads.conformance.Dice.object;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;

/**
 * A field of the random documents.
 *
 * @param dense whether every document has exactly one value, as some fast paths need
 */
record Field(String name, Kind kind, boolean dense, ObjectNode mapping, Function<Dice, ?> values) {
  enum Kind {
    KEYWORD,
    TEXT,
    IP,
    NUMBER,
    DATE,
    BOOLEAN
  }

  private static final List<String> WORDS =
      List.of(
          "red", "Red", "green", "blue", "re", "", "été", "日本", "\uFF5E", "😀", "a b", "10", "9");

  static final List<Field> ALL =
      List.of(
          dense("color", Kind.KEYWORD, "keyword", dice -> WORDS.get(dice.skewed(6))),
          sparse("tags", Kind.KEYWORD, "keyword", dice -> dice.oneOf(WORDS)),
          sparse("brand", Kind.KEYWORD, "keyword", dice -> WORDS.get(dice.skewed(4))),
          dense("user", Kind.KEYWORD, "keyword", dice -> "u" + dice.skewed(1500)),
          sparse("shop.city", Kind.KEYWORD, "keyword", dice -> "c" + dice.skewed(30))
              .with("null_value", "nowhere"),
          sparse("code", Kind.KEYWORD, "keyword", dice -> dice.oneOf(WORDS)).with("index", false),
          sparse("title", Kind.TEXT, "text", Field::sentence)
              .with("fields", object("keyword", object("type", "keyword", "ignore_above", 9))),
          dense("count", Kind.NUMBER, "integer", dice -> dice.between(-20, 100)),
          sparse("sizes", Kind.NUMBER, "long", dice -> dice.pick(dice.between(-9, 60), "7", 2.5)),
          sparse("shop.floor", Kind.NUMBER, "byte", dice -> dice.between(0, 5))
              .with("null_value", -1),
          sparse("stock", Kind.NUMBER, "short", dice -> dice.skewed(90)).with("index", false),
          dense("price", Kind.NUMBER, "float", dice -> dice.between(-50, 900) / 10.0),
          sparse("weights", Kind.NUMBER, "double", dice -> dice.between(-40, 200) / 4.0),
          dense("time", Kind.DATE, "date", dice -> instant(dice).toString()),
          sparse("visits", Kind.DATE, "date", Field::anyIsoDate),
          sparse("seconds", Kind.DATE, "date", dice -> "" + instant(dice).getEpochSecond())
              .with("format", "epoch_second"),
          sparse("day", Kind.DATE, "date", dice -> day(dice).toString().replace('-', '/'))
              .with("format", "yyyy/MM/dd||epoch_millis"),
          sparse("address", Kind.IP, "ip", Field::address),
          sparse("open", Kind.BOOLEAN, "boolean", dice -> dice.pick(true, false, "true")));

  /** What requests may name: also a multi-field, and fields that are not mapped. */
  private static final List<Field> DERIVED =
      List.of(
          sparse("title.keyword", Kind.KEYWORD, "keyword", dice -> dice.oneOf(WORDS)),
          sparse("no_keyword", Kind.KEYWORD, "keyword", dice -> dice.oneOf(WORDS)),
          sparse("no_number", Kind.NUMBER, "long", dice -> dice.between(0, 50)),
          sparse("no_date", Kind.DATE, "date", dice -> instant(dice).toString()));

  /** A field of one of these kinds, with the dense ones favoured. */
  static Field of(Dice dice, Kind... kinds) {
    while (true) {
      Field field = dice.oneOf(dice.percent(8) ? DERIVED : ALL);
      if (List.of(kinds).contains(field.kind()) && (field.dense() || dice.percent(50))) {
        return field;
      }
    }
  }

  static Field withDocValues(Dice dice) {
    return of(dice, Kind.KEYWORD, Kind.IP, Kind.NUMBER, Kind.DATE, Kind.BOOLEAN);
  }

  /** Within 2021, often close to one of its changes of clocks. */
  static Instant instant(Dice dice) {
    if (dice.percent(60)) {
      return Instant.parse("2021-01-01T00:00:00Z")
          .plusSeconds(dice.between(0, 364 * 86_400))
          .plusMillis(dice.pick(0, 0, 1, 999));
    }
    String day = dice.pick("03-14", "03-28", "04-04", "10-03", "10-31", "11-07");
    return Instant.parse("2021-" + day + "T00:00:00Z").plusSeconds(dice.between(-50, 50) * 1800L);
  }

  static LocalDate day(Dice dice) {
    return LocalDate.ofInstant(instant(dice), ZoneOffset.UTC);
  }

  static String zone(Dice dice) {
    return dice.pick(
        "UTC",
        "+05:30",
        "-03:00",
        "Europe/Berlin",
        "America/New_York",
        "Australia/Lord_Howe",
        "America/Havana",
        "Asia/Kathmandu");
  }

  Object value(Dice dice) {
    return values.apply(dice);
  }

  boolean mapped() {
    return !name.startsWith("no_");
  }

  private static Object anyIsoDate(Dice dice) {
    Instant instant = instant(dice);
    return dice.pick(
        instant.toEpochMilli(),
        day(dice).toString(),
        instant.toString().substring(0, "2021-01-01T00:00".length()),
        instant.atOffset(ZoneOffset.ofHours(2)).toString());
  }

  private static String address(Dice dice) {
    return dice.percent(70)
        ? dice.pick("10.0.", "10.1.", "192.168.")
            + dice.between(0, 1)
            + "."
            + dice.pick(0, 9, 10, 255)
        : dice.pick(
            "::1", "::", "2001:DB8:0:0:1::1", "2001:db8::", "1:0:1:0:0:1:0:0", "::ffff:10.0.0.9");
  }

  static String sentence(Dice dice) {
    return String.join(dice.pick(" ", ", ", "-"), dice.several(1, 4, () -> dice.oneOf(WORDS)));
  }

  private Field with(String parameter, Object value) {
    return new Field(
        name, kind, dense, mapping.deepCopy().setAll(object(parameter, value)), values);
  }

  private static Field dense(String name, Kind kind, String type, Function<Dice, ?> values) {
    return new Field(name, kind, true, object("type", type), values);
  }

  private static Field sparse(String name, Kind kind, String type, Function<Dice, ?> values) {
    return new Field(name, kind, false, object("type", type), values);
  }
}
