package dev.shardbench.reports.text;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Difference;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.RunRecord;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies a record without the texts that may hold values from documents or parameters. The
 * summaries that get posted are drawn from the copy alone. Its verdicts are the same.
 */
record Redaction(boolean notesMayHoldValues) {
  private static final int MAX_PLACES = 5;
  private static final String SEE_DETAILS = "see the console or report.html";

  static RunRecord of(RunRecord run) {
    Redaction redaction =
        new Redaction(run.rules().has(JudgingRules.EarlierRule.ANSWER_NOTES_HOLD_VALUES));
    return new RunRecord(
        run.formatVersion(),
        run.shardbench(),
        run.started(),
        run.seed(),
        run.quick(),
        run.command(),
        run.machine(),
        run.experiments().stream().map(redaction::experiment).toList(),
        run.gate(),
        run.leftovers().stream()
            .map(each -> new Leftover(each.cluster(), each.what(), each.removal(), ""))
            .toList(),
        run.rules());
  }

  private ExperimentRun experiment(ExperimentRun experiment) {
    Failure failure = experiment.failure();
    return experiment.with(
        experiment.requests().stream().map(this::request).toList(),
        failure == null ? null : failure(failure.kind()));
  }

  private static Failure failure(Failure.Kind kind) {
    String cause =
        switch (kind) {
          case INPUT -> "bad input, or a server could not be had";
          case REQUESTS -> "requests failed";
          case INTERRUPTED -> "the run was interrupted";
          case INTERNAL -> "a fault in Shardbench itself";
        };
    return new Failure(kind, cause + "; " + SEE_DETAILS);
  }

  private RequestRun request(RequestRun request) {
    return new RequestRun(
        request.name(),
        request.workload(),
        request.margin(),
        request.weight(),
        request.emptyInLog(),
        request.metrics(),
        request.checkedValues() == null ? null : request.checkedValues().withoutNames(),
        request.measurements().stream().map(this::measurement).toList());
  }

  private Measurement measurement(Measurement measurement) {
    Map<String, AnswerCheck> answers = new LinkedHashMap<>(measurement.answers());
    answers.replaceAll((baseline, check) -> answers(check));
    Problem problem = measurement.problem();
    if (problem != null) {
      String summary = problem.summary().isEmpty() ? SEE_DETAILS : problem.summary();
      problem = new Problem(problem.kind(), summary);
    }
    return new Measurement(
        measurement.variant(),
        "",
        List.of(),
        measurement.timer(),
        measurement.data(),
        answers,
        measurement.sampling(),
        measurement.emptyShare(),
        measurement.counters(),
        measurement.phaseNanos(),
        measurement.paths(),
        measurement.notes(),
        problem,
        measurement.samples(),
        measurement.histogram(),
        measurement.serviceHistogram(),
        measurement.explanation());
  }

  private AnswerCheck answers(AnswerCheck check) {
    List<String> notes = new ArrayList<>();
    if (check.status() == AnswerCheck.Status.DIFFERENT && !check.differences().isEmpty()) {
      notes.add(places(check.differences()));
    }
    if (!notesMayHoldValues) {
      notes.addAll(check.notes());
    }
    return new AnswerCheck(check.status(), List.of(), notes, check.overlap(), check.mayDiffer());
  }

  /** Such as "Where: hits.total, 2 more differences (see the console or report.html)". */
  private static String places(List<Difference> differences) {
    List<String> places =
        differences.stream()
            .map(Difference::place)
            .filter(place -> !place.isEmpty())
            .distinct()
            .limit(MAX_PLACES)
            .toList();
    long others = differences.stream().filter(each -> !places.contains(each.place())).count();
    String more = others == 0 ? "" : ", and " + Numbers.count((double) others, "more difference");
    String where =
        places.isEmpty()
            ? Numbers.count((double) others, "difference")
            : "Where: " + String.join(", ", places) + more;
    return where + " (" + SEE_DETAILS + ")";
  }
}
