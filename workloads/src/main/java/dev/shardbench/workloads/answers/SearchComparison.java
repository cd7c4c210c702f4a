package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.Set;

/** Compares two search responses, part by part. */
final class SearchComparison {
  /** These tell how a search ran, not what it found. */
  private static final Set<String> NOT_ANSWER =
      Set.of(
          "took",
          "timed_out",
          "_shards",
          "_clusters",
          "planner",
          "profile",
          "num_reduce_phases",
          "terminated_early",
          "_scroll_id",
          "pit_id");

  private SearchComparison() {}

  static void compare(Answer baseline, Answer variant, MappedFields fields, Findings findings) {
    for (String part : Findings.names(baseline.response(), variant.response())) {
      JsonNode left = baseline.response().path(part);
      JsonNode right = variant.response().path(part);
      if (part.equals("hits")) {
        new HitComparison(
                new HitList(baseline.request(), left),
                new HitList(variant.request(), right),
                fields)
            .compare(part, findings);
      } else if (part.equals("aggregations")) {
        new AggregationComparison(fields, findings, new UnverifiedTerms())
            .compareBucket(
                part,
                new Aggregated(new Aggregation(baseline.request()), baseline.exact().path(part)),
                new Aggregated(new Aggregation(variant.request()), variant.exact().path(part)));
      } else if (!NOT_ANSWER.contains(part)) {
        findings.compare(part, left, right, fields.loosened(Tolerance.doubleSum()));
      }
    }
  }

  /** For terms that state an error and have no reference: counts must be within the bounds. */
  private static final class UnverifiedTerms implements AggregationComparison.TruncatedTerms {
    @Override
    public void compare(
        String path, Aggregated baseline, Aggregated variant, AggregationComparison comparison) {
      Findings findings = comparison.findings();
      findings.note(
          "Truncated terms had no exact answer; only their counts were checked, against their bounds.");
      Map<String, Aggregated> others = variant.bucketsByKey();
      baseline
          .bucketsByKey()
          .forEach(
              (key, bucket) -> {
                Aggregated other = others.get(key);
                long gap = other == null ? 0 : bucket.count() - other.count();
                long bound = (gap > 0 ? variant : baseline).errorBound();
                if (other != null && bound >= 0 && Math.abs(gap) > bound) {
                  findings.differ(
                      path + "[" + key + "].doc_count",
                      bucket.count() + ", with a bound of " + baseline.errorBound(),
                      other.count() + ", with a bound of " + variant.errorBound());
                }
              });
    }
  }
}
