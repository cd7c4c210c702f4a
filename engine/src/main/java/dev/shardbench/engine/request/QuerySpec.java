package dev.shardbench.engine.request;

import dev.shardbench.engine.json.Scalar;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed query. Its values stay untyped until it is compiled against a mapping. */
public sealed interface QuerySpec {
  record MatchAll() implements QuerySpec {}

  record MatchNone() implements QuerySpec {}

  record Term(String field, Scalar value) implements QuerySpec {}

  /** Any of the values. An {@code ids} query is this on the field {@code _id}. */
  record Terms(String field, List<Scalar> values) implements QuerySpec {}

  record Range(
      String field,
      @Nullable Bound lower,
      @Nullable Bound upper,
      @Nullable Scalar format,
      ZoneId timeZone)
      implements QuerySpec {}

  /** One end of a range. */
  record Bound(Scalar value, boolean inclusive) {}

  record Exists(Scalar field) implements QuerySpec {}

  record Prefix(String field, Scalar value) implements QuerySpec {}

  record Match(
      String field,
      Scalar text,
      boolean allTerms,
      @Nullable MinimumShouldMatch minimumShouldMatch,
      boolean noTermsMatchAll)
      implements QuerySpec {}

  record Phrase(String field, Scalar text, int slop, boolean noTermsMatchAll)
      implements QuerySpec {}

  /**
   * A query in Lucene's syntax.
   *
   * @param fields names or patterns, each perhaps with a boost; empty for the index's own
   * @param lenient whether a value that does not suit a field only matches nothing there; null for
   *     the default, which is true only over all fields
   */
  record QueryString(
      Scalar text,
      List<String> fields,
      boolean allTerms,
      @Nullable MinimumShouldMatch minimumShouldMatch,
      @Nullable Boolean lenient,
      boolean analyzesPrefixes,
      int phraseSlop,
      ZoneId timeZone)
      implements QuerySpec {}

  record Bool(
      List<QuerySpec> must,
      List<QuerySpec> filter,
      List<QuerySpec> should,
      List<QuerySpec> mustNot,
      @Nullable MinimumShouldMatch minimumShouldMatch)
      implements QuerySpec {}

  record ConstantScore(QuerySpec filter) implements QuerySpec {}

  /** The documents that share a key with a child that {@code query} selects. */
  record Join(JoinClause clause, QuerySpec query) implements QuerySpec {}

  /** Any query that was written with a {@code boost} other than 1. */
  record Boosted(QuerySpec query, float boost) implements QuerySpec {}
}
