package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.aggregation.bucketing.BoundField.Use;
import dev.shardbench.engine.aggregation.request.Definition;
import dev.shardbench.engine.aggregation.request.Limits;
import dev.shardbench.engine.aggregation.request.TermFilter;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.aggregation.rounding.Boundaries;
import dev.shardbench.engine.aggregation.rounding.Rounding;
import dev.shardbench.engine.column.ColumnCache;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.column.GlobalOrdinals;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.json.Scalar;
import dev.shardbench.engine.query.QueryCompiler;
import dev.shardbench.engine.request.QuerySpec;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Binds definitions to the mapping and the data of one shard.
 *
 * @param expectedRows about how many documents match the query
 */
public record Binder(
    Shard shard, QueryCompiler compiler, Instant now, ColumnCache cache, long expectedRows) {
  /** Listing a date boundary costs about as much as rounding this many values without the list. */
  private static final int ROWS_PER_BOUNDARY = 4;

  private static final int BOUNDARIES_ALWAYS_LISTED = 128;

  public BoundField field(ValuesSource source, Use use) {
    return BoundField.of(source, use, shard.mapping(), now);
  }

  /** For any definition but a metric. */
  public Bucketing bucketing(Definition definition) throws IOException {
    if (definition instanceof Definition.Terms terms) {
      return terms(terms.source(), terms.include(), terms.exclude());
    } else if (definition instanceof Definition.Cardinality cardinality) {
      return terms(cardinality.source(), null, null);
    } else if (definition instanceof Definition.Histogram histogram) {
      BoundField field = field(histogram.source(), Use.ARITHMETIC);
      return NumberBuckets.of(field, histogram, field.column().span(shard.reader()));
    } else if (definition instanceof Definition.DateHistogram histogram) {
      return dates(histogram);
    } else if (definition instanceof Definition.Ranges ranges) {
      return ranges(ranges);
    } else if (definition instanceof Definition.Filters filters) {
      return filters(filters.queries(), filters.hasOtherBucket());
    } else if (definition instanceof Definition.Filter filter) {
      return filters(List.of(filter.query()), false);
    } else if (definition instanceof Definition.Missing missing) {
      return filters(List.of(missingQuery(missing.source())), false);
    } else if (definition instanceof Definition.Global) {
      return filters(List.of(new QuerySpec.MatchAll()), false);
    }
    throw new IllegalArgumentException(definition + " has no buckets");
  }

  private Bucketing terms(
      ValuesSource source, @Nullable TermFilter include, @Nullable TermFilter exclude)
      throws IOException {
    BoundField field = field(source, Use.IDENTITY);
    if (field.column().stored() == Encoding.ORDINAL) {
      GlobalOrdinals ordinals = cache.globalOrdinals(shard.reader(), field.column().field());
      return KeywordTerms.of(field, shard.reader(), ordinals, include, exclude);
    }
    if (include instanceof TermFilter.Pattern || exclude instanceof TermFilter.Pattern) {
      throw source
          .field()
          .invalid(
              "a regular expression in [include] or [exclude] needs a keyword field; list the values in an array");
    }
    return NumericTerms.of(field, shard.reader(), include, exclude);
  }

  private Bucketing dates(Definition.DateHistogram histogram) throws IOException {
    BoundField field = field(histogram.source(), Use.TIME);
    Rounding rounding = histogram.rounding();
    ValueRange hard = roundedBounds(histogram.axis().hard(), field, rounding);
    ValueRange extended = roundedBounds(histogram.axis().extended(), field, rounding);
    Long min = histogram.axis().extended().min() == null ? null : extended.min();
    Long max = histogram.axis().extended().max() == null ? null : extended.max();
    if ((min != null && min < hard.min()) || (max != null && max > hard.max())) {
      throw histogram.source().field().invalid("[extended_bounds] must lie inside [hard_bounds]");
    }
    return new DateBuckets(
        field,
        rounding,
        boundaries(field, rounding),
        histogram.axis().hard().max() == null ? hard : new ValueRange(hard.min(), hard.max() - 1),
        min == null ? null : min + rounding.offsetMillis(),
        max == null ? null : max + rounding.offsetMillis());
  }

  private static ValueRange roundedBounds(
      Definition.Bounds bounds, BoundField field, Rounding rounding) {
    long min = bounds.min() == null ? Long.MIN_VALUE : instant(bounds.min(), field);
    long max = bounds.max() == null ? Long.MAX_VALUE : instant(bounds.max(), field);
    if (bounds.min() != null && min > max) {
      throw bounds.min().invalid("[min] cannot be after [max]");
    }
    return new ValueRange(
        bounds.min() == null ? min : rounding.floorBeforeOffset(min),
        bounds.max() == null ? max : rounding.floorBeforeOffset(max));
  }

  private static long instant(Scalar bound, BoundField field) {
    return (bound.number() ? new ValueFormat.Plain() : field.format()).parseLong(bound);
  }

  private @Nullable Boundaries boundaries(BoundField field, Rounding rounding) throws IOException {
    ValueRange span = field.column().span(shard.reader());
    if (span.isEmpty() || field.column().encoding().isFloatingPoint()) {
      return null;
    }
    long limit =
        Math.min(Limits.MAX_BUCKETS, BOUNDARIES_ALWAYS_LISTED + expectedRows / ROWS_PER_BOUNDARY);
    return Boundaries.over(rounding, span.min(), span.max(), limit).orElse(null);
  }

  private Bucketing ranges(Definition.Ranges definition) {
    BoundField field = field(definition.source(), definition.ofDates() ? Use.TIME : Use.ARITHMETIC);
    boolean narrows = field.column().stored() == Encoding.FLOAT && !definition.ofDates();
    List<RangeBuckets.Range> ranges = new ArrayList<>();
    for (Definition.Range range : definition.ranges()) {
      double from =
          range.from() == null ? Double.NEGATIVE_INFINITY : end(range.from(), field, definition);
      double to =
          range.to() == null ? Double.POSITIVE_INFINITY : end(range.to(), field, definition);
      Encoding encoding = field.column().encoding();
      ValueRange values =
          narrows ? encoding.between((float) from, (float) to) : encoding.between(from, to);
      ranges.add(new RangeBuckets.Range(range.key(), from, to, values));
    }
    return RangeBuckets.of(field, ranges);
  }

  /** A {@code date_range} reads even a JSON number in the field's format. */
  private static double end(Scalar end, BoundField field, Definition.Ranges definition) {
    ValueFormat plain = new ValueFormat.Plain();
    if (end.number() && !definition.ofDates()) {
      return plain.parseDouble(end);
    }
    String text = end.number() ? Long.toString(plain.parseLong(end)) : end.text();
    return field.format().parseDouble(new Scalar(text, end.number(), end.path()));
  }

  private QuerySpec missingQuery(ValuesSource source) {
    if (BoundField.mapped(source, shard.mapping()) == null && source.missing() == null) {
      return new QuerySpec.MatchAll();
    }
    return source.missing() != null
        ? new QuerySpec.MatchNone()
        : new QuerySpec.Bool(
            List.of(), List.of(), List.of(), List.of(new QuerySpec.Exists(source.field())), null);
  }

  private Bucketing filters(List<QuerySpec> queries, boolean hasOtherBucket) throws IOException {

    List<Weight> weights = new ArrayList<>();
    for (QuerySpec query : queries) {
      weights.add(shard.createWeight(compiler.compile(query)));
    }
    return new FilterBuckets(weights, hasOtherBucket);
  }
}
