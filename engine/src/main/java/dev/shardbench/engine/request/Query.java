package dev.shardbench.engine.request;

import dev.shardbench.engine.json.Scalar;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A query as written. Its values take on a type only when it meets a mapping. */
public sealed interface Query {
  record MatchAll() implements Query {}

  record MatchNone() implements Query {}

  record Term(String field, Scalar value) implements Query {}

  /** Any of the values. An {@code ids} query is this on the field {@code _id}. */
  record Terms(String field, List<Scalar> values) implements Query {}

  record Range(
      String field,
      @Nullable Bound lower,
      @Nullable Bound upper,
      @Nullable Scalar format,
      ZoneId timeZone)
      implements Query {}

  /** One end of a range. */
  record Bound(Scalar value, boolean inclusive) {}

  record Exists(Scalar field) implements Query {}

  record Prefix(String field, Scalar value) implements Query {}

  record Match(
      String field,
      Scalar text,
      boolean allTerms,
      @Nullable MinimumShouldMatch minimumShouldMatch,
      boolean noTermsMatchAll)
      implements Query {}

  record Bool(
      List<Query> must,
      List<Query> filter,
      List<Query> should,
      List<Query> mustNot,
      @Nullable MinimumShouldMatch minimumShouldMatch)
      implements Query {}

  record ConstantScore(Query filter) implements Query {}

  /** The documents that share a key with a child that {@code query} selects. */
  record Join(JoinClause clause, Query query) implements Query {}

  /** Any query that was written with a {@code boost} other than 1. */
  record Boosted(Query query, float boost) implements Query {}
}
