package dev.shardbench.reports.text;

import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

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
      remarks.add(
          "was saturated"
              + (side.saturatedRounds() == rounds
                  ? ""
                  : " in " + side.saturatedRounds() + " of " + rounds + " rounds")
              + ", achieving "
              + Numbers.rate(side.saturatedRate())
              + " of "
              + Numbers.exact(side.workload().plannedRate())
              + "/s"
              + (side.limitedByDriver() ? "; Shardbench's own driver was the limit" : ""));
    }
    return remarks;
  }

  /**
   * A sentence for each remark on a variant's mix, and one that names the requests that were too
   * rare.
   */
  static List<String> notes(JudgedExperiment experiment) {
    List<String> rare =
        experiment.sides().stream()
            .filter(side -> side.rounds().isRare())
            .map(ComparisonSide::request)
            .distinct()
            .toList();
    return Stream.concat(
            experiment.sides().stream()
                .filter(ComparisonSide::isMix)
                .flatMap(
                    mix ->
                        remarks(mix).stream()
                            .map(
                                text ->
                                    mix.name() + Wording.at(mix.experiment()) + " " + text + ".")),
            Stream.of(
                    "Too rare in the mix to be judged alone, since most rounds drew no call: "
                        + Wording.list(rare)
                        + ".")
                .filter(any -> !rare.isEmpty()))
        .toList();
  }
}
