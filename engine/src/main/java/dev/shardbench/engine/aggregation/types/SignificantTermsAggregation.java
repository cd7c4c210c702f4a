package dev.shardbench.engine.aggregation.types;

import dev.shardbench.engine.aggregation.bucketing.Binder;
import dev.shardbench.engine.aggregation.bucketing.BucketKey;
import dev.shardbench.engine.aggregation.bucketing.Bucketing;
import dev.shardbench.engine.aggregation.bucketing.Foreground;
import dev.shardbench.engine.aggregation.bucketing.KeywordTerms;
import dev.shardbench.engine.aggregation.collect.AggregationPlan;
import dev.shardbench.engine.aggregation.collect.BucketCollector;
import dev.shardbench.engine.aggregation.reduce.Bucket;
import dev.shardbench.engine.aggregation.reduce.ShardPartial;
import dev.shardbench.engine.aggregation.request.TermFilter;
import dev.shardbench.engine.aggregation.request.ValuesSource;
import dev.shardbench.engine.json.JsonObject;
import dev.shardbench.engine.json.JsonValue;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.apache.lucene.index.IndexReader;
import org.jspecify.annotations.Nullable;

/**
 * {@code significant_terms} on a keyword, scored by JLH. Terms that tie come in their own order.
 */
record SignificantTermsAggregation(
    ValuesSource source,
    int size,
    int shardSize,
    long minDocCount,
    long shardMinDocCount,
    @Nullable TermFilter include,
    @Nullable TermFilter exclude)
    implements BucketAggregation {
  private static final int DEFAULT_MIN_DOC_COUNT = 3;

  /** A term on one shard. */
  private record Candidate(long code, int cell, long background, double score) {}

  /** A term, from the shards that returned it. */
  private static final class Merged {
    final Bucket bucket;
    long background;
    double score;

    Merged(BucketKey key) {
      bucket = new Bucket(key);
    }
  }

  static SignificantTermsAggregation parse(JsonValue json) {
    JsonObject body =
        json.object()
            .allowOnly(
                Map.of("jlh", "{}"),
                "field",
                "size",
                "shard_size",
                "min_doc_count",
                "shard_min_doc_count",
                "include",
                "exclude",
                "execution_hint");
    Hints.checkOfTerms(body);
    int size = body.integerAtLeast("size", 1, TermsRanking.DEFAULT_SIZE);
    int minDocCount = body.integerAtLeast("min_doc_count", 0, DEFAULT_MIN_DOC_COUNT);
    int usual = (int) Math.min(Integer.MAX_VALUE, 2L * TermsRanking.usualShardSize(size));
    return new SignificantTermsAggregation(
        ValuesSource.parse(body),
        size,
        Math.max(size, body.integerAtLeast("shard_size", 1, usual)),
        minDocCount,
        body.integerAtLeast("shard_min_doc_count", 0, 0),
        body.optional("include").map(TermFilter::parse).orElse(null),
        body.optional("exclude").map(TermFilter::parse).orElse(null));
  }

  @Override
  public Bucketing bucketing(Binder binder) throws IOException {
    Bucketing terms = binder.terms(source, include, exclude);
    if (!(terms instanceof KeywordTerms)) {
      throw source
          .field()
          .invalid("[significant_terms] is supported only on a keyword or an IP address");
    }
    if (binder.shard().reader().leaves().stream()
        .anyMatch(leaf -> BucketCollector.hasWeights(leaf.reader()))) {
      throw source
          .field()
          .invalid("[significant_terms] is not supported on documents with a _doc_count");
    }
    return terms;
  }

  /** The terms are counted inside one bucket, which counts the documents. */
  @Override
  public AggregationPlan plan(AggregationRequest request, PlanScope scope) throws IOException {
    AggregationPlan terms = BucketAggregation.super.plan(request, scope);
    IndexReader shard = scope.binder().shard().reader();
    Foreground all =
        new Foreground(
            shard.maxDoc(),
            scope.binder().ordinals().documentFrequencies(shard, source.field().text()));
    return new AggregationPlan.Buckets(request.path(), all, List.of(terms), false, 0);
  }

  @Override
  public void reduce(ShardPartials partials, AggregationWriter out) throws IOException {
    long documents = 0;
    long background = 0;
    Map<BucketKey, Merged> merged = new TreeMap<>();
    for (ShardPartial partial : partials.all()) {
      Bucket all = Bucket.at(0, List.of(partial));
      Foreground shard = (Foreground) partial.buckets().bucketing();
      ShardPartial terms = all.child(0).get(0);
      documents += all.count();
      background += shard.shardDocuments();
      for (Candidate each : best(terms, all.count(), shard)) {
        Merged term =
            merged.computeIfAbsent(terms.buckets().bucketing().key(each.code()), Merged::new);
        term.bucket.add(terms.buckets(), each.cell());
        term.background += each.background();
      }
    }
    for (Merged term : merged.values()) {
      term.score = score(term.bucket.count(), documents, term.background, background);
    }
    List<Merged> best =
        merged.values().stream()
            .filter(term -> term.score > 0 && term.bucket.count() >= minDocCount)
            .sorted(Comparator.comparingDouble(term -> -term.score))
            .limit(size)
            .toList();
    out.json.writeNumberField("doc_count", documents);
    out.json.writeNumberField("bg_count", background);
    ShardPartials terms =
        ShardPartials.of(
            partials.request(),
            partials.plan().children().get(0),
            Bucket.at(0, partials.all()).child(0));
    out.startBuckets(terms, false, best.size());
    for (Merged term : best) {
      out.json.writeStartObject();
      out.key(term.bucket.key(), terms.format());
      out.json.writeNumberField("score", term.score);
      out.json.writeNumberField("bg_count", term.background);
      out.endBucket(terms, term.bucket);
    }
    out.endBuckets(false);
  }

  /** Those that one shard returns. */
  private Collection<Candidate> best(ShardPartial partial, long documents, Foreground shard)
      throws IOException {
    KeywordTerms terms = (KeywordTerms) partial.buckets().bucketing();
    PriorityQueue<Candidate> worstFirst =
        new PriorityQueue<>(
            Comparator.comparingDouble(Candidate::score).thenComparingLong(each -> -each.code()));
    partial
        .buckets()
        .forEach(
            partial.owner(),
            (code, count, cell) -> {
              long background = shard.frequencies()[terms.ordinal(code)];
              double score = score(count, documents, background, shard.shardDocuments());
              if (count >= shardMinDocCount
                  && (worstFirst.size() < shardSize || score >= worstFirst.element().score())) {
                worstFirst.add(new Candidate(code, cell, background, score));
                if (worstFirst.size() > shardSize) {
                  worstFirst.remove();
                }
              }
            });
    return worstFirst;
  }

  /** The rise in a term's share, times the ratio of its two shares. */
  private static double score(long count, long documents, long background, long shardDocuments) {
    double share = (double) count / (double) documents;
    double usual = (double) background / (double) shardDocuments;
    return share > usual ? (share - usual) * (share / usual) : 0;
  }

  @Override
  public boolean returnsEveryBucket() {
    return false;
  }
}
