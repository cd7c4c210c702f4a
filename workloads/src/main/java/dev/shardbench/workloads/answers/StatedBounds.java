package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.node.LongNode;
import java.util.HashMap;
import java.util.Map;

/**
 * The rule for truncated terms when a side has no exact answer. If the two are not the same, all
 * that can be told is whether they contradict the error bounds that they state.
 */
record StatedBounds(boolean baselineIsExact, boolean variantIsExact)
    implements AggregationComparison.TruncatedTerms {
  @Override
  public boolean covers(Aggregated baseline, Aggregated variant) {
    return bound(baseline, baselineIsExact) != 0 || bound(variant, variantIsExact) != 0;
  }

  private static long bound(Aggregated terms, boolean exact) {
    return !exact && terms.aggregation().dropsRareTerms() ? -1 : terms.errorBound();
  }

  @Override
  public void compare(
      Place place, Aggregated baseline, Aggregated variant, AggregationComparison comparison) {
    Findings findings = comparison.findings();
    Findings asExact = new Findings();
    new AggregationComparison(comparison.fields(), asExact, this, comparison.topHits())
        .compareBucket(place, baseline, variant);
    if (!asExact.hasDifferences()
        || (counts(baseline).equals(counts(variant))
            && baseline.aggregation().children().isEmpty())) {
      findings.add(asExact);
      return;
    }
    long baselineBound = bound(baseline, baselineIsExact);
    long variantBound = bound(variant, variantIsExact);
    findings.skip(
        "Truncated terms differ and have no exact answer, so they were only held to their stated bounds.");
    findings.add(shortfalls(place, baseline, variant, variantBound));
    findings.add(shortfalls(place, variant, baseline, baselineBound).swap());
    if (baselineBound >= 0
        && variantBound >= 0
        && Truncation.isCountedInFull(baseline)
        && Truncation.isCountedInFull(variant)) {
      findings.compare(
          place.plus(", all counts with " + Aggregated.OTHER_COUNT),
          LongNode.valueOf(Truncation.allCounted(baseline)),
          LongNode.valueOf(Truncation.allCounted(variant)),
          Tolerance.exact());
    }
  }

  private static Map<String, Long> counts(Aggregated terms) {
    Map<String, Long> counts = new HashMap<>();
    terms.bucketsByKey().forEach((key, bucket) -> counts.put(key, bucket.count()));
    return counts;
  }

  /** A count is never too high, so the other side may lack at most its bound of it. */
  private static Findings shortfalls(Place place, Aggregated terms, Aggregated other, long bound) {
    Findings findings = new Findings();
    Map<String, Aggregated> others = other.bucketsByKey();
    boolean ranked = other.aggregation().isLargestFirst() && Truncation.isCountedInFull(other);
    for (Map.Entry<String, Aggregated> bucket : terms.bucketsByKey().entrySet()) {
      long count = bucket.getValue().count();
      Aggregated twin = others.get(bucket.getKey());
      long ceiling = (twin == null ? Truncation.smallestCount(others) : twin.count()) + bound;
      if (bound >= 0 && (twin != null || ranked) && count > ceiling) {
        String seen = (twin == null ? "left out" : twin.count()) + ", with a bound of " + bound;
        Place at = place.element(bucket.getKey()).plus(".doc_count");
        findings.differ(at, Long.toString(count), seen);
      }
    }
    return findings;
  }
}
