package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.answers.AggregationComparison.TopHits;
import java.util.Set;

/** Compares two search responses, part by part. */
final class SearchComparison {
  /** These tell how a search ran, not what it found. */
  private static final Set<String> NOT_ANSWER =
      Set.of(
          "took",
          "status",
          "timed_out",
          "_shards",
          "_clusters",
          "planner",
          "profile",
          "num_reduce_phases",
          "terminated_early",
          "_scroll_id",
          "pit_id");

  private final SearchAnswer baseline;
  private final SearchAnswer variant;
  private final MappedFields fields;
  private final Reordering reordering;
  private final RankLookUp inBaseline;
  private final RankLookUp inVariant;

  SearchComparison(
      SearchAnswer baseline, SearchAnswer variant, MappedFields fields, Reordering reordering) {
    this.baseline = baseline;
    this.variant = variant;
    this.fields = fields;
    this.reordering = reordering;
    inBaseline = new RankLookUp(baseline, variant.request(), variant.exact());
    inVariant = new RankLookUp(variant, baseline.request(), baseline.exact());
  }

  void compare(Findings findings) {
    for (String part : Findings.names(baseline.response(), variant.response())) {
      switch (part) {
        case "hits" -> compareHits(findings);
        case "aggregations" -> compareAggregations(findings);
        case "suggest" ->
            new SuggestionComparison(reordering != Reordering.NONE)
                .compare(baseline, variant, findings);
        default -> {
          if (!NOT_ANSWER.contains(part)) {
            JsonNode left = baseline.response().path(part);
            JsonNode right = variant.response().path(part);
            findings.compare(Place.of(part), left, right, fields.loosened(Tolerance.doubleSum()));
          }
        }
      }
    }
  }

  private void compareHits(Findings findings) {
    HitList left = inBaseline.hits();
    HitList right = inVariant.hits();
    boolean approximate = baseline.isApproximate() || variant.isApproximate();
    HitComparison hits =
        new HitComparison(left, right, fields, approximate ? Reordering.ANY : reordering);
    Findings totals = new Findings();
    hits.compareTotals(Place.of("hits.total"), totals);
    JsonNode leftTotal = baseline.exactTotal();
    JsonNode rightTotal = variant.exactTotal();
    if (!totals.hasDifferences() && leftTotal.isNumber() && rightTotal.isNumber()) {
      totals.compare(
          Place.of("hits.total, counted exactly"), leftTotal, rightTotal, Tolerance.exact());
    }
    if (approximate
        && totals.hasDifferences()
        && HitList.total(left.hits()).isNumber() == HitList.total(right.hits()).isNumber()) {
      findings.note(
          "The totals differ, as they may in a vector search, where they count candidates.");
      findings.countRanked(0, 0, true);
    } else {
      findings.add(totals);
    }
    hits.compareHits(Place.of("hits.hits"), findings);
  }

  private void compareAggregations(Findings findings) {
    StatedBounds bounds =
        new StatedBounds(baseline.reference() != null, variant.reference() != null);
    TopHits topHits = new TopHits(reordering, inBaseline, inVariant);
    Aggregated left = Aggregated.root(baseline.request(), baseline.exact());
    Aggregated right = Aggregated.root(variant.request(), variant.exact());
    new AggregationComparison(fields, findings, bounds, topHits)
        .compareBucket(Place.of("aggregations"), left, right);
  }
}
