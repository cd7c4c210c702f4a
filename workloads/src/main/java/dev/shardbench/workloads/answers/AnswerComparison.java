package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.AnswerCheck;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import java.util.Objects;

/** Compares two variants' answers to one request, one pair at a time. */
public final class AnswerComparison {
  /** The least overlap in a gate, or between different requests. */
  private static final double DEFAULT_OVERLAP = 0.8;

  /**
   * What the two variants are like.
   *
   * @param mappings of both
   * @param scoresMayDiffer whether their layout, version or analysis differs
   * @param ownData whether we loaded all that they read
   */
  public record Setting(
      Collection<JsonNode> mappings, boolean scoresMayDiffer, boolean gate, boolean ownData) {}

  private final Setting setting;
  private final AnswerRules rules;
  private final MappedFields fields;
  private final Findings all = new Findings();
  private final DoubleSummaryStatistics overlaps = new DoubleSummaryStatistics();
  private boolean requestsDiffer;

  public AnswerComparison(Setting setting, AnswerRules rules) {
    this.setting = setting;
    this.rules = rules;
    fields = new MappedFields(setting.mappings(), rules.tolerance());
  }

  /** Compares the answers to one call, and returns whether they differ. Neither is kept. */
  public boolean add(Answer baseline, Answer variant) {
    Findings findings = compare(rules.visiblePart(baseline), rules.visiblePart(variant));
    findings.overlap().ifPresent(overlaps);
    requestsDiffer |= !baseline.request().equals(variant.request());
    all.add(findings, variant.call().isEmpty() ? "" : variant.call() + ": ", "");
    return findings.hasDifferences();
  }

  /** Adds a difference that lies outside the responses. Its place must hold no document's value. */
  public void differ(String place, String baseline, String variant) {
    all.differ(Place.of(place), baseline, variant);
  }

  public void note(String note) {
    all.note(note);
  }

  public AnswerCheck finish() {
    double overlap = overlaps.getCount() == 0 ? 1 : overlaps.getAverage();
    double floor =
        Objects.requireNonNullElse(
            rules.overlap(), setting.gate() || requestsDiffer ? DEFAULT_OVERLAP : 0.0);
    if (all.isReordered() && overlap < floor - 1e-9) {
      differ(
          "hits, their overlap",
          "at least " + floor,
          String.format(Locale.ROOT, "%.2f", Math.floor(100 * overlap) / 100));
      note(
          "The rankings differ by more than is allowed. If that is meant, set 'answers: {overlap: SHARE}'.");
    }
    return rules.applyTo(all.toCheck(overlap));
  }

  private Findings compare(Answer baseline, Answer variant) {
    Findings findings = new Findings();
    String ownError = "'s own error at ";
    findings.add(
        Truncation.check(baseline, fields).findings().swap(),
        "the baseline" + ownError,
        "the baseline" + ownError);
    findings.add(
        Truncation.check(variant, fields).findings(),
        "the variant" + ownError,
        "the variant" + ownError);
    findings.forgetAgreement(); // Agreeing with itself says nothing about the other variant.
    Reordering reordering = setting.scoresMayDiffer() ? Reordering.BY_SCORE : Reordering.NONE;
    if (rules.overlap() != null) {
      reordering = Reordering.ANY;
    }
    if (baseline.isSql() && variant.isSql()) {
      SqlComparison.compareTables(baseline, variant, findings);
    } else if (variant.isSql()) {
      findings.add(SqlComparison.compare(baseline, variant, fields, reordering));
    } else if (baseline.isSql()) {
      findings.add(SqlComparison.compare(variant, baseline, fields, reordering).swap());
    } else if (baseline.isSelect() && variant.isSelect()) {
      new SelectComparison(fields, setting.ownData()).compare(baseline, variant, findings);
    } else if (baseline.isSelect() || variant.isSelect()) {
      findings.skip("A cross-source answer cannot be compared with a search response.");
    } else {
      new SearchComparison(baseline, variant, fields, reordering).compare(findings);
    }
    return findings;
  }
}
