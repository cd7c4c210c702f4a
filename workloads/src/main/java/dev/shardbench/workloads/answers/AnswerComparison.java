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

  private static final String BASELINE_ERROR = "the baseline's own error at ";
  private static final String VARIANT_ERROR = "the variant's own error at ";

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
    fields = new MappedFields(setting.mappings(), rules.tolerance(), setting.ownData());
  }

  /**
   * Compares the answers to one call, and returns whether they differ. Neither is kept.
   *
   * @param call names it in differences, such as {@code country=DE}; may be empty
   */
  public boolean add(String call, Answer baseline, Answer variant) {
    Findings findings = compare(rules.visiblePart(baseline), rules.visiblePart(variant));
    findings.overlap().ifPresent(overlaps);
    requestsDiffer |= !baseline.request().equals(variant.request());
    all.add(findings, call.isEmpty() ? "" : call + ": ", "");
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
    double byDefault = setting.gate() || requestsDiffer ? DEFAULT_OVERLAP : 0.0;
    double floor = Objects.requireNonNullElse(rules.overlap(), byDefault);
    if (all.isReordered() && overlap < floor - 1e-9) {
      String found = String.format(Locale.ROOT, "%.2f", Math.floor(100 * overlap) / 100);
      differ("hits, their overlap", "at least " + floor, found);
      note(
          "The rankings differ by more than is allowed. If that is meant, set 'answers: {overlap: SHARE}'.");
    }
    return rules.applyTo(all.toCheck(overlap));
  }

  private Findings compare(Answer baseline, Answer variant) {
    Findings findings = new Findings();
    if (baseline instanceof AnswerList left && variant instanceof AnswerList right) {
      return compareParts(left, right);
    }
    if (baseline instanceof SearchAnswer search) {
      findings.add(
          Truncation.check(search, fields).findings().swap(), BASELINE_ERROR, BASELINE_ERROR);
    }
    if (variant instanceof SearchAnswer search) {
      findings.add(Truncation.check(search, fields).findings(), VARIANT_ERROR, VARIANT_ERROR);
    }
    findings.forgetAgreement(); // Agreeing with itself says nothing about the other variant.
    Reordering reordering = setting.scoresMayDiffer() ? Reordering.BY_SCORE : Reordering.NONE;
    if (rules.overlap() != null) {
      reordering = Reordering.ANY;
    }
    if (baseline instanceof SqlAnswer left && variant instanceof SqlAnswer right) {
      SqlComparison.compareTables(left, right, findings);
    } else if (variant instanceof SqlAnswer sql) {
      findings.add(SqlComparison.compare(baseline, sql, fields, reordering));
    } else if (baseline instanceof SqlAnswer sql) {
      findings.add(SqlComparison.compare(variant, sql, fields, reordering).swap());
    } else if (baseline instanceof SelectAnswer left && variant instanceof SelectAnswer right) {
      new SelectComparison(fields, setting.ownData()).compare(left, right, findings);
    } else if (baseline instanceof SearchAnswer left && variant instanceof SearchAnswer right) {
      new SearchComparison(left, right, fields, reordering).compare(findings);
    } else if (baseline instanceof EsqlAnswer left && variant instanceof EsqlAnswer right) {
      new EsqlComparison(left, right, fields).compare(findings);
    } else if (baseline instanceof PlainAnswer left && variant instanceof PlainAnswer right) {
      Tolerance exact = fields.loosened(Tolerance.exact());
      for (String name : Findings.names(left.response(), right.response())) {
        JsonNode first = left.response().path(name);
        JsonNode second = right.response().path(name);
        if (!name.equals("_source") || !fields.synthetic().explains("", first, second, findings)) {
          findings.compare(Place.of(name), first, second, exact);
        }
      }
    } else {
      findings.skip("The two calls are of different kinds, whose answers cannot be compared.");
    }
    return findings;
  }

  private Findings compareParts(AnswerList baseline, AnswerList variant) {
    Findings findings = new Findings();
    int parts = baseline.parts().size();
    if (parts != variant.parts().size()) {
      findings.differ(
          Place.of(baseline.name()), parts + " in all", variant.parts().size() + " in all");
      return findings;
    }
    for (int i = 0; i < parts; i++) {
      String place = baseline.name() + "[" + i + "].";
      findings.add(compare(baseline.parts().get(i), variant.parts().get(i)), place, place);
    }
    return findings;
  }
}
