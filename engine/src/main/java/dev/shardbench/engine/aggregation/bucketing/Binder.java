package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.aggregation.request.TermFilter;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.column.GlobalOrdinals;
import dev.shardbench.engine.column.OrdinalCache;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.query.QueryCompiler;
import dev.shardbench.engine.request.QuerySpec;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Binds aggregations to the mapping and the data of one shard.
 *
 * @param expectedRows about how many documents match the query
 */
public record Binder(
    Shard shard, QueryCompiler compiler, Instant now, OrdinalCache ordinals, long expectedRows) {

  public BoundField field(ValuesSource source, BoundField.Use use) {
    return BoundField.of(source, use, shard.mapping(), now);
  }

  public Bucketing.OfTerms terms(
      ValuesSource source, @Nullable TermFilter include, @Nullable TermFilter exclude)
      throws IOException {
    BoundField field = field(source, BoundField.Use.IDENTITY);
    if (field.format() instanceof ValueFormat.Addresses && (include != null || exclude != null)) {
      throw source.field().invalid("[include] and [exclude] are not supported on an IP address");
    }
    if (field.column().stored() == Encoding.ORDINAL) {
      GlobalOrdinals global = ordinals.globalOrdinals(shard.reader(), field.column().field());
      return KeywordTerms.of(field, shard.reader(), global, include, exclude);
    }
    if (include instanceof TermFilter.Pattern || exclude instanceof TermFilter.Pattern) {
      throw source
          .field()
          .invalid(
              "a regular expression in [include] or [exclude] needs a keyword field; list the values in an array");
    }
    return NumericTerms.of(field, shard.reader(), include, exclude);
  }

  public Bucketing filters(List<QuerySpec> filters, boolean hasOtherBucket) throws IOException {
    List<Query> queries = filters.stream().map(compiler::compile).toList();
    List<Weight> weights = new ArrayList<>();
    for (Query query : queries) {
      weights.add(shard.createWeight(query));
    }
    return new FilterBuckets(queries, weights, hasOtherBucket);
  }
}
