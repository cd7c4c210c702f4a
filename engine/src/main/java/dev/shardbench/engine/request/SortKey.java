package dev.shardbench.engine.request;

import dev.shardbench.engine.index.DateFormat;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.json.Scalar;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One level of a sort.
 *
 * @param byMaximum whether a document with several values goes by its largest
 * @param missing {@code _last}, {@code _first}, or the value of a document that has none
 * @param path where it was written, for messages
 */
public record SortKey(
    String field,
    boolean descending,
    boolean byMaximum,
    Scalar missing,
    @Nullable FieldType unmappedType,
    @Nullable DateFormat format,
    String path) {
  public static final String SCORE = "_score";
  public static final String DOCUMENT = "_doc";
  public static final String LAST = "_last";
  public static final String FIRST = "_first";

  /** The keys of a sort. It is empty for the default order, which is by falling score. */
  static List<SortKey> parseAll(JsonValue sort) {
    List<SortKey> keys = new ArrayList<>();
    for (JsonValue key : sort.oneOrMany()) {
      if (key.node().isObject()) {
        key.object().members().forEach((field, json) -> keys.add(parse(field, json)));
      } else {
        keys.add(plain(key.text(), key.text().equals(SCORE), key));
      }
    }
    boolean byScore = keys.size() == 1 && keys.get(0).isScore() && keys.get(0).descending();
    return byScore ? List.of() : List.copyOf(keys);
  }

  public boolean isScore() {
    return field.equals(SCORE);
  }

  private static SortKey parse(String field, JsonValue json) {
    if (!json.node().isObject()) {
      return plain(field, json.equalsOption("desc", "asc"), json);
    }
    JsonObject options =
        field.equals(SCORE) || field.equals(DOCUMENT)
            ? json.object("order")
            : json.object("order", "mode", "missing", "unmapped_type", "format");
    JsonValue order = options.optional("order").orElse(null);
    boolean descending = order == null ? field.equals(SCORE) : order.equalsOption("desc", "asc");
    return new SortKey(
        field,
        descending,
        options.optional("mode").map(mode -> mode.equalsOption("max", "min")).orElse(descending),
        options.optional("missing").map(JsonValue::scalar).orElse(Scalar.of(LAST)),
        options.optional("unmapped_type").map(type -> type.as(FieldType::named)).orElse(null),
        options.optional("format").map(format -> format.as(DateFormat::of)).orElse(null),
        json.path());
  }

  private static SortKey plain(String field, boolean descending, JsonValue json) {
    return new SortKey(field, descending, descending, Scalar.of(LAST), null, null, json.path());
  }
}
