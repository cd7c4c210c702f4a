package dev.shardbench.engine.query;

import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.index.DateFormat;
import dev.shardbench.engine.index.DateMath;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.request.QuerySpec.Bound;
import dev.shardbench.engine.request.QuerySpec.Range;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.document.SortedNumericDocValuesField;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.FieldExistsQuery;
import org.apache.lucene.search.IndexOrDocValuesQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Queries on a number, date or boolean, each reduced to ranges of encoded values. */
public record NumberQueries(MappedField field, Instant now) implements FieldQueries {
  private static final BigInteger MIN_LONG = BigInteger.valueOf(Long.MIN_VALUE);
  private static final BigInteger MAX_LONG = BigInteger.valueOf(Long.MAX_VALUE);

  @Override
  public Query term(Scalar value) {
    ValueRange span = spanOf(value);
    return useIndex(value) && field.type() == FieldType.BOOLEAN
        ? new TermQuery(new Term(field.name(), MappedField.booleanTerm(span.min())))
        : within(field, span);
  }

  @Override
  public Query terms(List<Scalar> values) {
    boolean points = useIndex(values.get(0)) && field.type().hasPoints();
    List<ValueRange> spans =
        values.stream().map(this::spanOf).filter(span -> !span.isEmpty()).distinct().toList();
    if (points && spans.stream().allMatch(span -> span.min() == span.max())) {
      return LongPoint.newSetQuery(
          field.name(), spans.stream().mapToLong(ValueRange::min).toArray());
    }
    if (!field.indexed() && field.type() != FieldType.DATE) {
      return SortedNumericDocValuesField.newSlowSetQuery(
          field.name(), spans.stream().mapToLong(ValueRange::min).toArray());
    }
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    spans.forEach(span -> any.add(within(field, span), Occur.SHOULD));
    return new ConstantScoreQuery(any.build());
  }

  @Override
  public Query range(Range range) {
    useIndex(Objects.requireNonNullElse(range.lower(), range.upper()).value());
    DateFormat format =
        range.format() == null
            ? formatFor(range.lower(), range.upper())
            : range.format().as(DateFormat::of);
    return within(
        field, span(range.lower(), range.upper(), new DateMath(format, range.timeZone(), now)));
  }

  @Override
  public Query exists() {
    return field.docValues()
        ? new FieldExistsQuery(field.name())
        : within(field, ValueRange.EVERYTHING);
  }

  /** A date with no time matches the whole day. A fraction matches nothing in an integer field. */
  private ValueRange spanOf(Scalar value) {
    Bound bound = new Bound(value, true);
    return span(bound, bound, new DateMath(formatFor(bound, bound), ZoneOffset.UTC, now));
  }

  /** A JSON number is epoch milliseconds, whatever the field's format. */
  private DateFormat formatFor(@Nullable Bound lower, @Nullable Bound upper) {
    boolean number =
        (lower != null && lower.value().number()) || (upper != null && upper.value().number());
    return number ? DateFormat.EPOCH_MILLIS : field.format();
  }

  private ValueRange span(@Nullable Bound lower, @Nullable Bound upper, DateMath dates) {
    BigInteger min = MIN_LONG;
    BigInteger max = MAX_LONG;
    if (lower != null) {
      BigInteger edge = edge(lower.value(), !lower.inclusive(), dates);
      min = min.max(lower.inclusive() ? edge : edge.add(BigInteger.ONE));
    }
    if (upper != null) {
      BigInteger edge = edge(upper.value(), upper.inclusive(), dates);
      max = max.min(upper.inclusive() ? edge : edge.subtract(BigInteger.ONE));
    }
    return min.compareTo(max) > 0
        ? ValueRange.EMPTY
        : new ValueRange(min.longValue(), max.longValue());
  }

  /** The last encoded value that is not above this one, or the first that is not below it. */
  private BigInteger edge(Scalar value, boolean last, DateMath dates) {
    RoundingMode rounding = last ? RoundingMode.FLOOR : RoundingMode.CEILING;
    return switch (field.type()) {
      case DATE -> BigInteger.valueOf(value.as(text -> dates.resolve(text, last)));
      case FLOAT, DOUBLE, BOOLEAN -> BigInteger.valueOf(value.as(field::encode));
      default -> value.as(field::decimal).setScale(0, rounding).toBigInteger();
    };
  }

  /** Matches the documents that have an encoded value in the range. */
  public static Query within(MappedField field, ValueRange span) {
    String name = field.name();
    if (span.isEmpty()) {
      return new MatchNoDocsQuery();
    }
    Query byDocValues = SortedNumericDocValuesField.newSlowRangeQuery(name, span.min(), span.max());
    if (!field.indexed()) {
      return byDocValues;
    }
    if (field.type() == FieldType.BOOLEAN) {
      BytesRef min = MappedField.booleanTerm(Math.max(span.min(), 0));
      BytesRef max = MappedField.booleanTerm(Math.min(span.max(), 1));
      return span.min() > 1 || span.max() < 0
          ? new MatchNoDocsQuery()
          : new TermRangeQuery(name, min, max, true, true);
    }
    Query byPoints = LongPoint.newRangeQuery(name, span.min(), span.max());
    return field.docValues() ? new IndexOrDocValuesQuery(byPoints, byDocValues) : byPoints;
  }
}
