package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Timeline.Statistic;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.Tail;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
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
    if (side.isMix()) {
      remarks.addAll(ErrorWording.remarks(side));
    }
    if (side.workload() instanceof WorkloadRun.Mix mix
        && mix.load() instanceof WorkloadRun.HighestRate load
        && load.loggedRate() > 0) {
      side.value(Metric.HIGHEST_RATE)
          .ifPresent(
              rate ->
                  remarks.add(
                      "keeps the limit at "
                          + Numbers.times(rate / load.loggedRate())
                          + " the log's speed"));
    }
    return remarks;
  }

  public static String name(Statistic statistic) {
    return switch (statistic) {
      case COLLECTIONS -> "garbage collection";
      case MERGES -> "merges";
      case REFRESHES -> "refreshes";
      case QUEUE -> "queued searches";
      case PROCESSORS -> "busy processors";
    };
  }

  /** What coincided with the slowest calls of a mix, if anything did. */
  static Optional<String> tail(ComparisonSide mix) {
    return Tail.of(mix)
        .map(
            tail -> {
              List<String> names = new ArrayList<>(tail.events() ? List.of("an event") : List.of());
              tail.statistics().forEach(each -> names.add(name(each)));
              return "most calls of "
                  + mix.name()
                  + Wording.at(mix.experiment())
                  + " that took over "
                  + Numbers.time((double) tail.nanos())
                  + " coincided with "
                  + Wording.list(names);
            });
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
        tail(side).ifPresent(text -> notes.add("M" + text.substring(1) + "."));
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
