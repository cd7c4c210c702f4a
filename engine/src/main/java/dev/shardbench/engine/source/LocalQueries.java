package dev.shardbench.engine.source;

import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.query.NumberQueries;
import dev.shardbench.engine.source.Predicate.Operator;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.document.SortedNumericDocValuesField;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexOrDocValuesQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Lucene's query for a predicate. */
final class LocalQueries {
  private static final NumericDomain LONGS = NumericDomain.signed(64, BigDecimal.ONE);
  private static final NumericDomain MILLISECONDS =
      NumericDomain.signed(64, BigDecimal.valueOf(1000));

  private LocalQueries() {}

  /** A substring is found by looking at the values, as is anything in analysed text. */
  static boolean canSearch(MappedField field, Predicate predicate) {
    Operator operator = predicate.operator();
    if (field.nullValue() != null) {
      return false;
    }
    if (field.type() != FieldType.KEYWORD || !field.indexed()) {
      return !field.type().isString() && field.docValues();
    }
    if (field.ignoreAbove() == Integer.MAX_VALUE) {
      return operator != Operator.INCLUDES;
    }
    return (operator == Operator.EQ || operator == Operator.IN)
        && predicate.operands().stream()
            .allMatch(text -> text.toString().length() <= field.ignoreAbove());
  }

  static Query of(MappedField field, Predicate predicate) {
    if (predicate.operands().isEmpty()) {
      return new MatchNoDocsQuery();
    }
    if (field.type() == FieldType.KEYWORD) {
      return keyword(field.name(), predicate);
    }
    if (field.type().isFloatingPoint()) {
      LongStream encodings =
          predicate.operands().stream()
              .flatMapToLong(operand -> LongStream.of(field.type().encodingsOf((Double) operand)));
      return encoded(field, predicate.operator(), encodings.toArray());
    }
    Predicate fitted = (field.type() == FieldType.DATE ? MILLISECONDS : LONGS).fit(predicate);
    LongStream steps =
        fitted.operands().stream().mapToLong(step -> ((BigDecimal) step).longValue());
    return encoded(field, fitted.operator(), steps.toArray());
  }

  private static Query encoded(MappedField field, Operator operator, long[] values) {
    if (values.length == 0) {
      return new MatchNoDocsQuery();
    }
    long first = values[0];
    long last = values[values.length - 1];
    return switch (operator) {
      case EQ, IN -> values.length == 1 ? range(field, first, first) : anyOf(field, values);
      case NE -> either(below(field, first), above(field, last));
      case GT -> above(field, last);
      case GTE -> range(field, first, Long.MAX_VALUE);
      case LT -> below(field, first);
      case LTE -> range(field, Long.MIN_VALUE, last);
      case INCLUDES -> throw new IllegalArgumentException("[" + field.name() + "] is not text");
    };
  }

  private static Query above(MappedField field, long value) {
    return value == Long.MAX_VALUE
        ? new MatchNoDocsQuery()
        : range(field, value + 1, Long.MAX_VALUE);
  }

  private static Query below(MappedField field, long value) {
    return value == Long.MIN_VALUE
        ? new MatchNoDocsQuery()
        : range(field, Long.MIN_VALUE, value - 1);
  }

  private static Query range(MappedField field, long min, long max) {
    return NumberQueries.within(field, new ValueRange(min, max));
  }

  private static Query anyOf(MappedField field, long[] values) {
    Query docValues = SortedNumericDocValuesField.newSlowSetQuery(field.name(), values);
    return field.indexed() && field.type().hasPoints()
        ? new IndexOrDocValuesQuery(LongPoint.newSetQuery(field.name(), values), docValues)
        : docValues;
  }

  private static Query keyword(String field, Predicate predicate) {
    List<BytesRef> terms =
        predicate.operands().stream().map(text -> new BytesRef((String) text)).toList();
    BytesRef term = terms.get(0);
    return switch (predicate.operator()) {
      case EQ, IN -> new TermInSetQuery(field, terms);
      case NE -> either(between(field, null, term, false), between(field, term, null, false));
      case GT -> between(field, term, null, false);
      case GTE -> between(field, term, null, true);
      case LT -> between(field, null, term, false);
      case LTE -> between(field, null, term, true);
      case INCLUDES -> throw new IllegalArgumentException("a substring is not searched for");
    };
  }

  private static Query between(
      String field, @Nullable BytesRef lower, @Nullable BytesRef upper, boolean inclusive) {
    return new TermRangeQuery(field, lower, upper, inclusive, inclusive);
  }

  private static Query either(Query left, Query right) {
    return new BooleanQuery.Builder().add(left, Occur.SHOULD).add(right, Occur.SHOULD).build();
  }
}
