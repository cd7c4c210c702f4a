package dev.shardbench.reports.text;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.statistics.ChangePoints;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.JudgedRun;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * One comparison over past runs.
 *
 * @param outcomes by the position of each run that has it
 */
public record RatioHistory(
    String experiment, String title, SortedMap<Integer, ComparisonOutcome> outcomes) {
  /** For a whole history, however many ratios it has. */
  private static final double ALPHA = 0.05;

  /** A smaller change is not worth a reader's time, however sure it is. */
  private static final double MIN_CHANGE = Math.log(1.02);

  public record Move(RatioHistory history, String sentence, double size) {}

  public static List<RatioHistory> all(List<JudgedRun> runs) {
    Map<List<String>, RatioHistory> all = new LinkedHashMap<>();
    for (int position = 0; position < runs.size(); position++) {
      for (Comparison each : runs.get(position).comparisons()) {
        String title =
            Wording.subject(each)
                + Wording.at(each.experiment())
                + ": "
                + String.join(" vs ", each.pair());
        all.computeIfAbsent(
                List.of(each.experiment().name(), title),
                key -> new RatioHistory(key.get(0), title, new TreeMap<>()))
            .outcomes()
            .put(position, each.outcome());
      }
    }
    return List.copyOf(all.values());
  }

  /** The positions of the runs that can show a change: no quick ones, and none without a ratio. */
  public List<Integer> judged() {
    return outcomes.entrySet().stream()
        .filter(each -> each.getValue().interval() != null && !each.getValue().settings().quick())
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The largest first. */
  public static List<Move> moves(List<RatioHistory> all) {
    long series = all.stream().filter(each -> each.judged().size() > 1).count();
    return all.stream()
        .flatMap(each -> each.moves(ALPHA / Math.max(1, series)))
        .sorted(Comparator.comparingDouble(move -> -move.size()))
        .toList();
  }

  /** What to say where no ratio moved. */
  public static String stillness(List<RatioHistory> all) {
    long series = all.stream().filter(each -> each.judged().size() > 1).count();
    return series == 0
        ? "No ratio has two full runs yet, so nothing can be said of a change."
        : "No step or drift was found in "
            + Numbers.count((double) series, "ratio")
            + " with two full runs or more.";
  }

  private Stream<Move> moves(double alpha) {
    List<Integer> positions = judged();
    double[] logs =
        positions.stream()
            .mapToDouble(
                position ->
                    Math.log(
                        requireNonNull(outcomes.get(position)).ofMetric().orElseThrow().ratio()))
            .toArray();
    return ChangePoints.find(logs, alpha).stream()
        .filter(change -> Math.abs(change.after() - change.before()) >= MIN_CHANGE)
        .map(
            change -> {
              int last = positions.get(change.last());
              boolean worse =
                  change.after() > change.before()
                      != (requireNonNull(outcomes.get(last)).metric().unit()
                          == Metric.Unit.PER_SECOND);
              String when =
                  change.drift()
                      ? " drifted between runs "
                          + (positions.get(change.first()) + 1)
                          + " and "
                          + (last + 1)
                      : " stepped at run " + (last + 1);
              return new Move(
                  this,
                  experiment
                      + ", "
                      + title
                      + when
                      + " from "
                      + Numbers.times(Math.exp(change.before()))
                      + " to "
                      + Numbers.times(Math.exp(change.after()))
                      + " ("
                      + Numbers.change(Math.exp(change.after() - change.before()))
                      + ", "
                      + (worse ? "worse" : "better")
                      + ").",
                  Math.abs(change.after() - change.before()));
            });
  }
}
