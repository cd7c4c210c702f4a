package dev.shardbench.workloads.answers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.LongNode;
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
    if (!asExact.hasDifferences()) {
      findings.add(asExact);
      return;
    }
    long baselineBound = bound(baseline, baselineIsExact);
    long variantBound = bound(variant, variantIsExact);
    Map<String, Aggregated> left = baseline.bucketsByKey();
    Map<String, Aggregated> right = variant.bucketsByKey();
    if (sameCounts(left, right) && baseline.aggregation().children().isEmpty()) {
      findings.add(asExact);
      return;
    }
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

  private static boolean sameCounts(Map<String, Aggregated> left, Map<String, Aggregated> right) {
    return left.keySet().equals(right.keySet())
        && left.entrySet().stream()
            .allMatch(
                each ->
                    each.getValue().count() == requireNonNull(right.get(each.getKey())).count());
  }

  /** A count is never too high, so the other side may lack at most its bound of it. */
  private static Findings shortfalls(Place place, Aggregated terms, Aggregated other, long bound) {
    Findings findings = new Findings();
    Map<String, Aggregated> others = other.bucketsByKey();
    boolean ranked = other.aggregation().isLargestFirst() && Truncation.isCountedInFull(other);
    terms
        .bucketsByKey()
        .forEach(
            (key, bucket) -> {
              Aggregated twin = others.get(key);
              long ceiling =
                  (twin == null ? Truncation.smallestCount(others) : twin.count()) + bound;
              if (bound >= 0 && (twin != null || ranked) && bucket.count() > ceiling) {
                findings.differ(
                    place.element(key).plus(".doc_count"),
                    Long.toString(bucket.count()),
                    (twin == null ? "left out" : twin.count()) + ", with a bound of " + bound);
              }
            });
    return findings;
  }
}
