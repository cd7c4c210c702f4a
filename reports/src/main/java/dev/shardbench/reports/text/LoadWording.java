package dev.shardbench.reports.text;

import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The words for what became of the rounds of an experiment under load. */
public final class LoadWording {
  private LoadWording() {}

  /**
   * Clauses to follow the variant's name: that it missed its rate, has no highest rate, or has
   * rounds that timed nothing.
   */
  public static List<String> remarks(ComparisonSide side) {
    List<String> remarks = new ArrayList<>(side.rounds().remarks());
    side.rounds().whyNoHighestRate().ifPresent(remarks::add);
    if (side.saturated()) {
      int rounds = side.mixSamples().size();
      int saturated = side.saturatedRounds();
      String when = saturated == rounds ? "" : " in " + saturated + " of " + rounds + " rounds";
      String achieved = Numbers.rate(side.saturatedRate());
      String planned = Numbers.exact(side.workload().plannedRate()) + "/s";
      String driver = side.limitedByDriver() ? "; Shardbench's own driver was the limit" : "";
      remarks.add("was saturated" + when + ", achieving " + achieved + " of " + planned + driver);
    }
    return remarks;
  }

  /**
   * A sentence for each remark on a variant's mix, and one that names the requests that were too
   * rare.
   */
  static List<String> notes(JudgedExperiment experiment) {
    List<String> notes = new ArrayList<>();
    Set<String> rare = new LinkedHashSet<>();
    for (ComparisonSide side : experiment.sides()) {
      if (side.isMix()) {
        String name = side.name() + Wording.at(side.experiment());
        remarks(side).forEach(text -> notes.add(name + " " + text + "."));
      }
      if (side.rounds().isRare()) {
        rare.add(side.request());
      }
    }
    if (!rare.isEmpty()) {
      String names = Wording.list(List.copyOf(rare));
      notes.add(
          "Too rare in the mix to be judged alone, since most rounds drew no call: " + names + ".");
    }
    return notes;
  }
}
