package dev.shardbench.reports.text;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.reports.run.CheckedValues;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.ComparisonSettings;
import dev.shardbench.reports.verdict.JudgedExperiment;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.ValueRatios;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** The words for how an experiment was measured, and for what its intervals cover. */
public final class MethodWording {
  private static final int MAX_STRATA_NAMED = 3;

  private MethodWording() {}

  /** How sure the intervals are. */
  public static String confidence(JudgedRun judged) {
    List<ComparisonSettings> all =
        judged.comparisons().stream().map(each -> each.outcome().settings()).toList();
    String kind =
        all.stream()
            .map(each -> each.watched() ? "confidence sequences" : "Student t intervals")
            .distinct()
            .collect(Collectors.joining(" or "));
    String intervals = "Intervals are " + (kind.isEmpty() ? "" : kind + " ") + "at 95%";
    boolean wholeRun =
        judged.run().rules().has(JudgingRules.EarlierRule.CORRECTED_FOR_THE_RUN)
            || judged.run().imported();
    if (!wholeRun && judged.run().gate() != null) {
      return intervals + ". The gate fails only on a slowdown that holds at 99.5% or more.";
    }
    if (all.stream().allMatch(each -> each.comparisons() == 1)) {
      return intervals + ".";
    }
    boolean oneFamily = wholeRun || judged.run().experiments().size() == 1;
    String together = oneFamily ? "all " + all.size() : "all of one experiment";
    boolean alone = judged.experiments().stream().allMatch(each -> each.secondary().isEmpty());
    String beside = alone ? "" : " The verdicts beside them are widened among themselves.";
    return intervals + ", widened (Bonferroni) so that " + together + " hold together." + beside;
  }

  /** The samples behind an interval, and what it covers. */
  public static String coverage(ComparisonOutcome outcome) {
    return Numbers.count(outcome.samples(), outcome.settings().unit()) + covers(outcome);
  }

  /** What the experiment's intervals cover: one line for each kind of comparison. */
  public static List<String> coverage(JudgedExperiment experiment) {
    Map<String, Set<String>> pairs = new LinkedHashMap<>();
    for (Comparison comparison : experiment.comparisons()) {
      ComparisonOutcome outcome = comparison.outcome();
      if (outcome.interval() != null) {
        String covered =
            outcome.settings().watched() ? "Rounds" + covers(outcome) : coverage(outcome);
        String pair = String.join(" vs ", comparison.pair());
        pairs.computeIfAbsent(covered, any -> new LinkedHashSet<>()).add(pair);
      }
    }
    List<String> lines = new ArrayList<>();
    for (Map.Entry<String, Set<String>> each : pairs.entrySet()) {
      String names = pairs.size() == 1 ? "" : String.join(", ", each.getValue()) + ": ";
      lines.add(names + each.getKey() + ".");
    }
    return lines;
  }

  private static String covers(ComparisonOutcome outcome) {
    RatioEstimate estimate = outcome.estimate();
    String launches =
        estimate == null ? "" : level(estimate.launches(), outcome.settings().launchUnit());
    String builds = estimate == null ? "" : level(estimate.builds(), "index build");
    String place =
        switch (outcome.sampling()) {
          case FORKS ->
              launches.isEmpty()
                  ? ", each in fresh JVMs: covers noise between rounds and between JVM starts"
                  : " in warm JVMs: covers noise between rounds";
          case ONE_SERVER ->
              " on one server: covers noise between rounds; the server's state is shared";
          case RESTARTS ->
              " of both servers: covers noise between rounds and between server starts";
          case TWO_SERVERS ->
              " on two servers that were not restarted: covers noise between rounds, and an assumed spread of "
                  + Numbers.percent(outcome.settings().serverSpread())
                  + " between server starts";
          case NO_RESTART ->
              " with no server restart: covers noise between rounds, not between server starts";
          case UNPAIRED ->
              " or more on each side, not interleaved: covers noise between forks (Welch), not between the two runs";
        };
    return Wording.join("; ", place, launches, builds);
  }

  /** Such as "1 index build of each side, widened by an assumed spread of 1.5%". */
  private static String level(RatioEstimate.Level level, String unit) {
    String kind = level.excess() == 0 ? "an assumed" : "a measured";
    String spread = kind + " spread of " + Numbers.share(level.spread());
    return level.assumed() == 0
        ? ""
        : Numbers.count(level.count(), unit) + " of each side, widened by " + spread;
  }

  /** A note, if some interval rests on one index build of each side. */
  static List<String> indexBuilds(JudgedExperiment experiment) {
    for (Comparison each : experiment.comparisons()) {
      RatioEstimate estimate = each.outcome().interval() == null ? null : each.outcome().estimate();
      if (estimate != null && estimate.builds().assumed() > 0 && estimate.builds().count() == 1) {
        String spread = Numbers.percent(estimate.builds().assumed()) + " between builds.";
        return List.of(
            "Where two variants' indices were built separately and once, the interval is widened by an assumed spread of "
                + spread);
      }
    }
    return List.of();
  }

  public static String stopping(Stopping stopping) {
    String rounds = Numbers.count(stopping.rounds(), "round");
    return switch (stopping.rule()) {
      case UNTIL_SETTLED -> "until settled, for at most " + budget(stopping);
      case FIXED_ROUNDS -> rounds + ", fixed before the run";
      case TWO_STAGES -> rounds + ", then twice as many fresh ones for what is still undecided";
      case UNTIMED -> "none, since nothing was timed";
      case IMPORTED -> "the forks that JMH ran";
    };
  }

  private static String budget(Stopping stopping) {
    double seconds = requireNonNullElse(stopping.budgetSeconds(), 0.0);
    return seconds % 60 == 0
        ? Numbers.count(seconds / 60, "minute")
        : Numbers.count(seconds, "second");
  }

  /** Such as "150 parameter values checked, with 62% of the traffic". */
  public static String checked(CheckedValues checked) {
    // Rounded down, so that a missed value never reads as 100%.
    String share = Numbers.percent(Math.floor(100 * checked.coverage() + 1e-6) / 100);
    String values = Numbers.count(checked.values(), "parameter value");
    return values + " checked, with " + share + " of the traffic";
  }

  /** Such as "tenant-7 is 9.0× slower, the others are unchanged"; empty if all values agree. */
  public static String unusualValues(Comparison comparison) {
    ValueRatios ratios = ValueRatios.of(comparison).orElse(null);
    if (ratios == null) {
      return "";
    }
    double margin = comparison.outcome().settings().margin();
    StringJoiner text = new StringJoiner(", ");
    ratios.unusual().stream()
        .limit(MAX_STRATA_NAMED)
        .forEach(each -> text.add(values(each.stratum()) + " " + change(each.ratio(), margin)));
    String rest = ratios.unusual().size() > MAX_STRATA_NAMED ? "most" : "the";
    return text.add(rest + " others are " + change(ratios.others(), margin)).toString();
  }

  private static String values(CheckedValues.Stratum stratum) {
    return names(stratum) + (stratum.values() == 1 ? " is" : " are");
  }

  /** The summaries that get posted have no names. */
  static String names(CheckedValues.Stratum stratum) {
    int more = stratum.values() - stratum.names().size();
    String traffic = Numbers.share(stratum.share()) + " of the traffic";
    return stratum.names().isEmpty()
        ? Numbers.count(more, "value") + " with " + traffic
        : String.join(", ", stratum.names()) + (more == 0 ? "" : " and " + more + " more");
  }

  private static String change(double ratio, double margin) {
    double factor = Math.max(ratio, 1 / ratio);
    return factor <= 1 + margin
        ? "unchanged"
        : Numbers.times(factor) + (ratio > 1 ? " slower" : " faster");
  }
}
