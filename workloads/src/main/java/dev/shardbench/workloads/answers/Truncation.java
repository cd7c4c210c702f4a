package dev.shardbench.workloads.answers;

import dev.shardbench.workloads.answers.AggregationComparison.TopHits;
import java.util.Map;

/**
 * Checks one variant's truncated terms against its own exact answer and the bounds that it stated,
 * and measures the true error. In the findings, the exact answer stands on the baseline's side.
 */
final class Truncation implements AggregationComparison.TruncatedTerms {
  private final Findings findings = new Findings();
  private TermsError error = TermsError.NONE;

  private Truncation() {}

  static boolean applies(SearchAnswer answer) {
    return answer.reference() != null && answer.response().has("aggregations");
  }

  static Truncation check(SearchAnswer answer, MappedFields fields) {
    Truncation truncation = new Truncation();
    if (applies(answer)) {
      // Even on one index, hits that tie across shards come in the order of the shards' replies.
      RankLookUp inExact = new RankLookUp(answer, answer.request(), answer.response());
      RankLookUp inTruncated = new RankLookUp(answer, answer.request(), answer.exact());
      TopHits hits = new TopHits(Reordering.NONE, inExact, inTruncated);
      Aggregated exact = Aggregated.root(answer.request(), answer.exact());
      Aggregated truncated = Aggregated.root(answer.request(), answer.response());
      new AggregationComparison(fields, truncation.findings, truncation, hits)
          .compareBucket(Place.of("aggregations"), exact, truncated);
    }
    return truncation;
  }

  Findings findings() {
    return findings;
  }

  TermsError error() {
    return error;
  }

  @Override
  public boolean covers(Aggregated exact, Aggregated truncated) {
    return truncated.errorBound() != 0 || exact.aggregation().dropsRareTerms();
  }

  @Override
  public boolean comparesPipelines() {
    return false; // They read truncated buckets, and are compared between the exact answers.
  }

  @Override
  public void compare(
      Place path, Aggregated exact, Aggregated truncated, AggregationComparison comparison) {
    Aggregation terms = exact.aggregation();
    boolean filtered = !isCountedInFull(exact);
    long bound = filtered ? -1 : truncated.errorBound();
    Map<String, Aggregated> top = exact.bucketsByKey();
    Map<String, Aggregated> returned = truncated.bucketsByKey();
    boolean ranked = terms.isLargestFirst() && !filtered;
    long largestError = 0;
    long missing = 0;
    for (Map.Entry<String, Aggregated> entry : top.entrySet()) {
      Place at = path.element(entry.getKey());
      Aggregated truth = entry.getValue();
      Aggregated bucket = returned.get(entry.getKey());
      if (bucket != null) {
        largestError = Math.max(largestError, truth.count() - bucket.count());
        compareTopBucket(at, truth, bucket, bound, comparison);
      } else {
        missing++;
        if (ranked && bound >= 0 && truth.count() > smallestCount(returned) + bound) {
          findings.differ(
              at, "exactly " + truth.count() + " documents", "left out, with a bound of " + bound);
        }
      }
    }
    if (ranked) {
      compareRest(path, exact, truncated);
    }
    if (largestError == 0 && top.keySet().equals(returned.keySet()) && !findings.hasDifferences()) {
      comparison.compareOrder(path, top, returned);
    } else if (largestError > 0 || missing > 0) {
      findings.note(
          "Truncated terms were inexact. Each was checked against its stated bound, and the exact answers against each other.");
    }
    error = error.worst(new TermsError(largestError, missing, truncated.errorBound()));
  }

  private void compareTopBucket(
      Place path,
      Aggregated truth,
      Aggregated bucket,
      long bound,
      AggregationComparison comparison) {
    long shortfall = truth.count() - bucket.count();
    long own =
        bound >= 0 && bucket.result().has(Aggregated.ERROR_BOUND) ? bucket.errorBound() : bound;
    if (shortfall == 0) {
      // Every shard that holds the key returned it, so what is inside the bucket is whole too.
      comparison.compareBucket(path, truth, bucket);
    } else if (shortfall < 0 || (own >= 0 && shortfall > own)) {
      String seen = bucket.count() + ", with a bound of " + own;
      findings.differ(path.plus(".doc_count"), "exactly " + truth.count(), seen);
    }
  }

  /** Checks what must hold for terms ordered by count, however the shards truncated them. */
  private void compareRest(Place path, Aggregated exact, Aggregated truncated) {
    Map<String, Aggregated> top = exact.bucketsByKey();
    Map<String, Aggregated> returned = truncated.bucketsByKey();
    if (top.size() != returned.size()) {
      findings.differ(path, "exactly " + top.size() + " buckets", returned.size() + " buckets");
    }
    long ceiling = smallestCount(top);
    long previous = Long.MAX_VALUE;
    for (Map.Entry<String, Aggregated> entry : returned.entrySet()) {
      long count = entry.getValue().count();
      long most = top.containsKey(entry.getKey()) ? previous : Math.min(previous, ceiling);
      if (count > most) {
        Place at = path.element(entry.getKey()).plus(".doc_count");
        findings.differ(at, "at most " + most + " in this place", Long.toString(count));
      }
      previous = count;
    }
    if (allCounted(exact) != allCounted(truncated)) {
      Place at = path.plus(", all counts with " + Aggregated.OTHER_COUNT);
      findings.differ(at, "exactly " + allCounted(exact), Long.toString(allCounted(truncated)));
    }
  }

  /** Whether every document is in a bucket or in the count of the others. */
  static boolean isCountedInFull(Aggregated terms) {
    return !terms.aggregation().dropsRareTerms()
        && terms.aggregation().children().values().stream().noneMatch(Truncation::dropsBuckets);
  }

  private static boolean dropsBuckets(Aggregation child) {
    return child.type().equals("bucket_selector") || child.type().equals("bucket_sort");
  }

  static long smallestCount(Map<String, Aggregated> buckets) {
    return buckets.values().stream().mapToLong(Aggregated::count).min().orElse(0);
  }

  static long allCounted(Aggregated terms) {
    return terms.result().path(Aggregated.OTHER_COUNT).asLong()
        + terms.bucketsByKey().values().stream().mapToLong(Aggregated::count).sum();
  }
}
