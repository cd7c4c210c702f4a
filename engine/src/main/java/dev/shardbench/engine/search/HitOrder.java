package dev.shardbench.engine.search;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.shardbench.engine.index.DateFormat;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.JsonValue;
import dev.shardbench.engine.request.SortKey;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.search.FieldDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.SortedNumericSelector;
import org.apache.lucene.search.SortedNumericSortField;
import org.apache.lucene.search.SortedSetSelector;
import org.apache.lucene.search.SortedSetSortField;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** A sort bound to a mapping: how Lucene orders the hits, and how sort values are written. */
final class HitOrder {
  /** The field is null for a score or a document number. */
  private record Level(SortKey key, @Nullable MappedField field, SortField sortField) {
    @Nullable FieldType type() {
      return field == null ? null : field.type();
    }
  }

  private final List<Level> levels;
  final Sort sort;

  /** There must be at least one key. */
  HitOrder(List<SortKey> keys, IndexMapping mapping) {
    levels = keys.stream().map(key -> level(key, mapping)).toList();
    sort = new Sort(levels.stream().map(Level::sortField).toArray(SortField[]::new));
  }

  /** Refuses to merge with the hits of an index whose values are encoded differently. */
  void requireComparable(HitOrder other) {
    for (int i = 0; i < levels.size(); i++) {
      FieldType mine = levels.get(i).type();
      FieldType theirs = other.levels.get(i).type();
      if (mine != null && theirs != null && mine != theirs && !(isWhole(mine) && isWhole(theirs))) {
        SortKey key = levels.get(i).key();
        String problem = "field [%s] is %s in one index and %s in another";
        throw new InvalidInputException(key.path(), problem, key.field(), mine, theirs);
      }
    }
  }

  private static boolean isWhole(FieldType type) {
    return !type.isString() && !type.isFloatingPoint();
  }

  private static Level level(SortKey key, IndexMapping mapping) {
    if (key.isScore()) {
      return new Level(key, null, new SortField(null, SortField.Type.SCORE, !key.descending()));
    }
    if (key.field().equals(SortKey.DOCUMENT)) {
      return new Level(key, null, new SortField(null, SortField.Type.DOC, key.descending()));
    }
    MappedField field = mapping.field(key.field());
    if (field == null && key.unmappedType() != null) {
      field = MappedField.withDefaults(key.field(), key.unmappedType());
    }
    if (field == null) {
      throw new InvalidInputException(
          key.path(), "cannot sort on [" + key.field() + "], which is not mapped");
    }
    field.requireDocValues(key.path());
    if (key.format() != null && field.type() != FieldType.DATE) {
      throw new InvalidInputException(key.path(), "[format] needs a date field");
    }
    return new Level(key, field, field.type().isString() ? byKeyword(key) : byNumber(key, field));
  }

  private static SortField byKeyword(SortKey key) {
    if (!isMissingFirstOrLast(key)) {
      throw key.missing().invalid("on a keyword field, only _first and _last are supported");
    }
    var selector = key.byMaximum() ? SortedSetSelector.Type.MAX : SortedSetSelector.Type.MIN;
    SortField sortField = new SortedSetSortField(key.field(), key.descending(), selector);
    sortField.setMissingValue(
        missingIsHighest(key) ? SortField.STRING_LAST : SortField.STRING_FIRST);
    return sortField;
  }

  private static SortField byNumber(SortKey key, MappedField field) {
    var selector =
        key.byMaximum() ? SortedNumericSelector.Type.MAX : SortedNumericSelector.Type.MIN;
    SortField sortField =
        new SortedNumericSortField(key.field(), SortField.Type.LONG, key.descending(), selector);
    sortField.setMissingValue(missingNumber(key, field));
    return sortField;
  }

  private static long missingNumber(SortKey key, MappedField field) {
    FieldType type = field.type();
    if (!isMissingFirstOrLast(key)) {
      FieldType readAs = type.isFloatingPoint() ? type : FieldType.LONG;
      return key.missing().as(MappedField.withDefaults(key.field(), readAs)::encode);
    }
    boolean highest = missingIsHighest(key);
    return switch (type) {
      case INTEGER, SHORT, BYTE -> highest ? Integer.MAX_VALUE : Integer.MIN_VALUE;
      default -> type.fromDouble(highest ? Double.POSITIVE_INFINITY : Double.NEGATIVE_INFINITY);
    };
  }

  private static boolean isMissingFirstOrLast(SortKey key) {
    return key.missing().text().equals(SortKey.LAST) || key.missing().text().equals(SortKey.FIRST);
  }

  private static boolean missingIsHighest(SortKey key) {
    return key.missing().text().equals(SortKey.LAST) != key.descending();
  }

  /** The first key's field, unless that is a score or a document number. */
  @Nullable MappedField firstField() {
    return levels.get(0).field();
  }

  /** A hit that has these sort values, and comes after all those that tie with it. */
  FieldDoc after(List<JsonValue> values) {
    @Nullable Object[] parsed = new Object[values.size()];
    for (int i = 0; i < parsed.length; i++) {
      parsed[i] = readValue(levels.get(i), values.get(i));
    }
    return new FieldDoc(Integer.MAX_VALUE, Float.NaN, parsed);
  }

  private static @Nullable Object readValue(Level level, JsonValue json) {
    MappedField field = level.field();
    if (field == null) {
      return level.key().isScore()
          ? (Object) (float) json.number()
          : (Object) json.integerAtLeast(-1);
    }
    FieldType type = field.type();
    if (type.isString()) {
      return json.node().isNull() ? null : new BytesRef(json.as(type::term));
    }
    if (type.isFloatingPoint()) {
      boolean infinite = json.text().matches("-?Infinity");
      return type.fromDouble(infinite ? Double.parseDouble(json.text()) : json.number());
    }
    if (json.node().isNumber()) {
      return json.node().longValue();
    }
    DateFormat format = Objects.requireNonNullElse(level.key().format(), field.format());
    return type == FieldType.DATE ? json.as(format::parse) : json.as(field::encode);
  }

  void writeValues(Object[] values, JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("sort");
    for (int i = 0; i < values.length; i++) {
      writeValue(levels.get(i), values[i], json);
    }
    json.writeEndArray();
  }

  private static void writeValue(Level level, @Nullable Object value, JsonGenerator json)
      throws IOException {
    DateFormat format = level.key().format();
    if (value instanceof BytesRef keyword) {
      json.writeString(requireNonNull(level.type()).text(keyword.utf8ToString()));
    } else if (!(value instanceof Long encoded)) {
      json.writeObject(value);
    } else if (level.type() == FieldType.FLOAT) {
      json.writeNumber((float) FieldType.FLOAT.toDouble(encoded));
    } else if (level.type() == FieldType.DOUBLE) {
      json.writeNumber(FieldType.DOUBLE.toDouble(encoded));
    } else if (format != null) {
      json.writeString(format.format(encoded, ZoneOffset.UTC));
    } else {
      json.writeNumber(encoded);
    }
  }
}
