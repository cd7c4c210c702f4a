package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.index.DateFormat;
import dev.shardbench.engine.index.DateMath;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.Scalar;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.OptionalLong;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The source of an aggregation, once a mapping has given it a type.
 *
 * @param missingKeyword the {@code missing} value of a keyword field
 */
public record BoundField(
    FieldColumn column, ValueFormat format, @Nullable BytesRef missingKeyword, boolean isMapped) {

  /** What an aggregation does with values, which decides the types it takes and assumes. */
  public enum Use {
    /** Tells values apart. An unmapped field is a keyword. */
    IDENTITY(FieldType.KEYWORD),
    /** Computes with doubles. */
    ARITHMETIC(FieldType.DOUBLE),
    /** Reads epoch milliseconds. */
    TIME(FieldType.DATE);

    private final FieldType typeIfUnmapped;

    Use(FieldType typeIfUnmapped) {
      this.typeIfUnmapped = typeIfUnmapped;
    }
  }

  public static BoundField of(ValuesSource source, Use use, IndexMapping mapping, Instant now) {
    Scalar name = source.field();
    MappedField field = mapped(source, mapping);
    FieldType type = field == null ? use.typeIfUnmapped : field.type();
    if (type.isString() && use != Use.IDENTITY) {
      throw name.invalid(
          "this aggregation needs numbers or dates, but [" + name.text() + "] is " + type);
    }
    ValueFormat format = format(source, type, field, now);
    Encoding stored = Encoding.of(type);
    Scalar missing = source.missing();
    if (missing == null) {
      return new BoundField(new FieldColumn(name.text(), stored), format, null, field != null);
    }
    if (type.isString()) {
      FieldColumn column =
          new FieldColumn(
              name.text(), stored, stored, OptionalLong.of(FieldColumn.MISSING_ORDINAL));
      return new BoundField(column, format, new BytesRef(missing.as(type::term)), field != null);
    }
    // A JSON number is the value itself, whatever the format: for a date, epoch milliseconds.
    ValueFormat reader = missing.number() ? new ValueFormat.Plain() : format;
    double number = reader.parseDouble(missing);
    boolean fits = stored.decode(stored.encode(number)) == number;
    Encoding encoding = fits ? stored : Encoding.DOUBLE;
    long value = encoding == Encoding.LONG ? reader.parseLong(missing) : encoding.encode(number);
    FieldColumn column = new FieldColumn(name.text(), stored, encoding, OptionalLong.of(value));
    return new BoundField(column, format, null, field != null);
  }

  /** The field, or null if it is unmapped. One that cannot be aggregated is refused. */
  public static @Nullable MappedField mapped(ValuesSource source, IndexMapping mapping) {
    Scalar name = source.field();
    if (name.text().equals(IndexMapping.ID)) {
      throw name.invalid("the metadata field [" + IndexMapping.ID + "] cannot be aggregated");
    }
    MappedField field = mapping.field(name.text());
    return field == null ? null : field.requireDocValues(name.path());
  }

  private static ValueFormat format(
      ValuesSource source, FieldType type, @Nullable MappedField field, Instant now) {
    Scalar pattern = source.format();
    if (type == FieldType.DATE) {
      DateFormat mapped = field == null ? DateFormat.DEFAULT : field.format();
      return new ValueFormat.Dates(
          new DateMath(pattern == null ? mapped : pattern.as(DateFormat::of), source.zone(), now));
    }
    String described = "[" + source.field().text() + "] is " + type;
    if (!source.zone().normalized().equals(ZoneOffset.UTC)) {
      throw source.field().invalid("[time_zone] needs a date field, but " + described);
    }
    if (pattern == null || (field == null && type.isString())) {
      return switch (type) {
        case BOOLEAN -> new ValueFormat.Booleans();
        case IP -> new ValueFormat.Addresses();
        default -> new ValueFormat.Plain();
      };
    }
    if (type.isString() || type == FieldType.BOOLEAN) {
      throw pattern.invalid("[format] needs a numeric or date field, but " + described);
    }
    return ValueFormat.Decimal.of(pattern);
  }
}
