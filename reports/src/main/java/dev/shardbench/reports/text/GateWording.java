package dev.shardbench.reports.text;

import dev.shardbench.reports.run.CaseName;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.Decision;
import dev.shardbench.reports.verdict.GateCheck;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The words for a gate's checks. */
public final class GateWording {
  public static final List<String> HEAD = List.of("Gate", "Workload", "Seen");
  private static final String NOT_INTERLEAVED =
      "Not interleaved: the two sides were measured at different times, so a change in the machine"
          + " looks like a change in the code.";

  private GateWording() {}

  /** Such as "The gate failed against main: 1 failed, 4 passed." */
  static String status(JudgedRun judged, GateTerms terms) {
    Map<GateCheck.Result, Integer> counts = new TreeMap<>();
    judged.gate().forEach(check -> counts.merge(check.result(), 1, Integer::sum));
    StringJoiner tally = new StringJoiner(", ");
    counts.forEach((result, count) -> tally.add(count + " " + result.word()));
    String unlessFailed =
        counts.containsKey(GateCheck.Result.UNDECIDED) ? "is undecided" : "passed";
    String result = judged.status() == Status.GATE_FAILED ? "failed" : unlessFailed;
    return Wording.join(": ", "The gate " + result + " against " + terms.base(), tally.toString())
        + ".";
  }

  /** A row under {@link #HEAD} for each check that did not simply pass. */
  public static List<List<String>> rows(JudgedRun judged) {
    return judged.gate().stream()
        .filter(check -> check.result() != GateCheck.Result.PASSED)
        .map(check -> List.of(check.result().word(), name(check), seen(check)))
        .toList();
  }

  /** What must be read with the gate's result, and what to do about it. */
  public static List<String> notes(JudgedRun judged) {
    List<String> notes = new ArrayList<>();
    boolean imported = judged.run().imported();
    if (imported) {
      notes.add(NOT_INTERLEAVED);
    }
    if (judged.run().gate() instanceof GateTerms.Timed terms) {
      for (String file : terms.sharedFiles()) {
        notes.add("Git does not keep " + file + ", so both sides read it from the work tree.");
      }
    }
    if (!judged.timed()) {
      judged.experiments().forEach(each -> notes.addAll(KeyFindings.rankings(each)));
      for (Decision each : judged.decisions()) {
        String empty = EmptyWording.beside(each);
        if (!empty.isEmpty()) {
          notes.add(
              "In "
                  + each.experiment().first().name()
                  + " on "
                  + each.system()
                  + ", "
                  + empty
                  + ".");
        }
      }
    }
    if (judged.status() == Status.GATE_FAILED) {
      String file = imported ? "a file for --accept" : "the experiment file";
      notes.add(
          judged.timed()
              ? "If a change is meant, list it under 'accept' in " + file + ", with its reason."
              : "If these changes are meant, run the same command with --update and commit the baseline.");
    }
    if (judged.status() == Status.UNDECIDED && judged.run().gate() != null) {
      notes.add("Undecided gives status 4. With --allow-undecided it gives 0.");
    }
    return notes;
  }

  static String name(GateCheck check) {
    CaseName workload = check.caseName();
    Comparison comparison = check.comparison();
    String request = comparison == null ? workload.request() : Wording.subject(comparison);
    String point = workload.point() == null ? "" : " at " + workload.point();
    return workload.experiment() + ": " + request + " on " + workload.variant() + point;
  }

  static String seen(GateCheck check) {
    return Wording.join(
        "; ",
        check.comparison() == null ? "" : seen(check.comparison()),
        String.join("; ", check.differences()),
        check.accepted() == null ? "" : "accepted because: " + check.accepted());
  }

  private static String seen(Comparison comparison) {
    String reason = Reasons.of(comparison);
    String changes = Reasons.changes(comparison);
    List<String> notes = comparison.variant().measurement().notes();
    return Wording.join(
        "; ",
        change(comparison),
        reason,
        reason.contains(changes) ? "" : changes,
        Wording.overlap(comparison.answers()),
        notes.stream()
            .map(note -> note.replaceFirst("\\.$", ""))
            .collect(Collectors.joining("; ")));
  }

  /** Such as "time +12.0% (+10.1% to +13.9%) in 20 fresh rounds, with a margin of 5%". */
  private static String change(Comparison comparison) {
    ComparisonOutcome outcome = comparison.outcome();
    RatioInterval own = outcome.ofMetric().orElse(null);
    if (own == null) {
      return "";
    }

    String ratio = own.high() < 2 ? Numbers.change(own.ratio()) : Numbers.times(own.ratio());
    String change = outcome.metric().name() + " " + ratio + " (" + Wording.ends(own) + ")";
    String samples = Numbers.count(outcome.samples(), outcome.settings().unit());
    String margin = Numbers.percent(outcome.settings().margin());
    return change + " in " + samples + ", with a margin of " + margin;
  }
}
