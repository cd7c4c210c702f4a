package dev.shardbench.engine.query;

import dev.shardbench.engine.index.IpAddress;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.request.QuerySpec.Bound;
import dev.shardbench.engine.request.QuerySpec.Range;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Queries on an IP address, as ranges of its terms. A term may be a block, such as 10.0.0.0/8. */
record IpQueries(MappedField field) implements FieldQueries {
  @Override
  public Query term(Scalar value) {
    List<Bound> ends =
        value.as(IpAddress::block).stream()
            .map(term -> new Bound(new Scalar(term, false, value.path()), true))
            .toList();
    StringQueries terms = new StringQueries(field);
    return ends.get(0).equals(ends.get(1))
        ? new ConstantScoreQuery(terms.term(ends.get(0).value()))
        : terms.range(new Range(field.name(), ends.get(0), ends.get(1), null, ZoneOffset.UTC));
  }

  @Override
  public Query terms(List<Scalar> values) {
    if (values.stream().noneMatch(value -> value.text().contains("/"))) {
      return new StringQueries(field).terms(values.stream().map(IpQueries::termOf).toList());
    }
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    values.forEach(value -> any.add(term(value), Occur.SHOULD));
    return new ConstantScoreQuery(any.build());
  }

  @Override
  public Query range(Range range) {
    return new StringQueries(field)
        .range(
            new Range(
                field.name(), bound(range.lower()), bound(range.upper()), null, range.timeZone()));
  }

  @Override
  public Query exists() {
    return new StringQueries(field).exists();
  }

  private static @Nullable Bound bound(@Nullable Bound bound) {
    return bound == null ? null : new Bound(termOf(bound.value()), bound.inclusive());
  }

  private static Scalar termOf(Scalar address) {
    return new Scalar(address.as(IpAddress::term), false, address.path());
  }
}
