package dev.shardbench.engine.query;

import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.request.QuerySpec;
import java.time.Instant;
import java.util.function.Function;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.IndexOrDocValuesQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;

/**
 * Makes Lucene queries for one mapping. A query on an unmapped field matches nothing.
 *
 * @param joins gives the documents that a join matches
 */
public record QueryCompiler(
    IndexMapping mapping, Instant now, Function<QuerySpec.Join, Query> joins) {

  /** The Lucene query, not yet rewritten. */
  public Query compile(QuerySpec query) {
    if (query instanceof QuerySpec.MatchAll) {
      return new MatchAllDocsQuery();
    } else if (query instanceof QuerySpec.MatchNone) {
      return new MatchNoDocsQuery();
    } else if (query instanceof QuerySpec.Term term) {
      return onField(term.field(), field -> field.term(term.value()));
    } else if (query instanceof QuerySpec.Terms terms) {
      return terms.values().isEmpty()
          ? new MatchNoDocsQuery()
          : onField(terms.field(), field -> field.terms(terms.values()));
    } else if (query instanceof QuerySpec.Range range) {
      return range.lower() == null && range.upper() == null
          ? onField(range.field(), FieldQueries::exists)
          : onField(range.field(), field -> field.range(range));
    } else if (query instanceof QuerySpec.Exists exists) {
      return exists(exists.field());
    } else if (query instanceof QuerySpec.Prefix prefix) {
      return onField(prefix.field(), field -> field.prefix(prefix.value()));
    } else if (query instanceof QuerySpec.Match match) {
      return onField(match.field(), field -> field.match(match));
    } else if (query instanceof QuerySpec.Phrase phrase) {
      return onField(phrase.field(), field -> field.phrase(phrase));
    } else if (query instanceof QuerySpec.QueryString text) {
      return new QueryStringParser(this, text).query();
    } else if (query instanceof QuerySpec.Bool bool) {
      return bool(bool);
    } else if (query instanceof QuerySpec.ConstantScore constant) {
      return new ConstantScoreQuery(compile(constant.filter()));
    } else if (query instanceof QuerySpec.Join join) {
      return joins.apply(join);
    } else if (query instanceof QuerySpec.Boosted boosted) {
      return new BoostQuery(compile(boosted.query()), boosted.boost());
    }
    throw new IllegalArgumentException("no Lucene query for " + query);
  }

  /** The query without the wrappers that only set scores or offer a second way to run it. */
  public static Query unwrap(Query query) {
    if (query instanceof ConstantScoreQuery constant) {
      return unwrap(constant.getQuery());
    } else if (query instanceof BoostQuery boosted) {
      return unwrap(boosted.getQuery());
    }
    return query instanceof IndexOrDocValuesQuery either ? unwrap(either.getIndexQuery()) : query;
  }

  private Query onField(String name, Function<FieldQueries, Query> query) {
    MappedField field = mapping.field(name);
    return field == null ? new MatchNoDocsQuery() : query.apply(queriesOn(field));
  }

  FieldQueries queriesOn(MappedField field) {
    if (field.type() == FieldType.IP) {
      return new IpQueries(field);
    }
    return field.type().isString() ? new StringQueries(field) : new NumberQueries(field, now);
  }

  /** An object exists where any field inside it does. */
  private Query exists(Scalar name) {
    if (name.text().contains("*")) {
      throw name.invalid("field patterns are not supported in [exists]");
    }
    if (!mapping.objects().containsKey(name.text())) {
      return onField(name.text(), FieldQueries::exists);
    }
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    for (MappedField field : mapping.fields()) {
      if (field.name().startsWith(name.text() + ".")) {
        any.add(queriesOn(field).exists(), Occur.SHOULD);
      }
    }
    return new ConstantScoreQuery(any.build());
  }

  private Query bool(QuerySpec.Bool bool) {
    BooleanQuery.Builder builder = new BooleanQuery.Builder();
    bool.must().forEach(clause -> builder.add(compile(clause), Occur.MUST));
    bool.mustNot().forEach(clause -> builder.add(compile(clause), Occur.MUST_NOT));
    bool.should().forEach(clause -> builder.add(compile(clause), Occur.SHOULD));
    bool.filter().forEach(clause -> builder.add(compile(clause), Occur.FILTER));
    if (bool.must().isEmpty() && bool.should().isEmpty() && bool.filter().isEmpty()) {
      if (bool.mustNot().isEmpty()) {
        return new MatchAllDocsQuery();
      }
      builder.add(new MatchAllDocsQuery(), Occur.FILTER);
    }
    if (bool.minimumShouldMatch() != null) {
      builder.setMinimumNumberShouldMatch(bool.minimumShouldMatch().of(bool.should().size()));
    }
    return builder.build();
  }
}
