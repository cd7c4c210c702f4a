package dev.shardbench.api;

import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.text.DecisionWording;
import dev.shardbench.reports.text.ExpectationWording;
import dev.shardbench.reports.text.KeyFindings;
import dev.shardbench.reports.verdict.CheckedExpectation;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a run of a {@link SearchExperiment} found. */
public final class Result {
  private final JudgedRun judged;
  private final Path report;

  Result(JudgedRun judged, Path report) {
    this.judged = judged;
    this.report = report;
  }

  /** The exit status that the command would give. It is 0 if every expectation held. */
  public int status() {
    return judged.status().code();
  }

  /** A sentence for each system, each on its own line. */
  public String decision() {
    return judged.decisions().stream()
        .map(each -> DecisionWording.sentence(judged, each))
        .collect(Collectors.joining("\n"));
  }

  /** The variant that the first decision speaks for, if any. */
  public Optional<String> recommended() {
    return judged.decisions().stream().findFirst().flatMap(first -> first.recommended());
  }

  /** Whether all answers were checked and agree, as far as the file's {@code answers} ask. */
  public boolean hasSameAnswers() {
    return !judged.comparisons().isEmpty()
        && judged.comparisons().stream()
            .map(Comparison::answers)
            .noneMatch(each -> each.status() == AnswerCheck.Status.DIFFERENT || each.blocksGate());
  }

  /** The HTML report. The run's other files are beside it. */
  public Path report() {
    return report;
  }

  /** The decision, what failed or is undecided, and the report's path. */
  @Override
  public String toString() {
    Stream<String> faults =
        judged.experiments().stream()
            .flatMap(each -> KeyFindings.faults(each).stream())
            .map(KeyFindings.Fault::message);
    Stream<String> undecided =
        judged.expectations().stream()
            .filter(each -> each.result() == CheckedExpectation.Result.UNDECIDED)
            .map(ExpectationWording::undecided);
    Stream<String> unchecked =
        judged.comparisons().stream()
            .filter(each -> each.answers().blocksGate())
            .map(each -> "The answers to " + each.request() + " could not be checked.")
            .distinct();
    List<String> problems =
        Stream.of(faults, undecided, unchecked).flatMap(each -> each).limit(10).toList();
    return Stream.of(List.of(decision()), problems, List.of("Report: " + report))
        .flatMap(List::stream)
        .filter(line -> !line.isEmpty())
        .collect(Collectors.joining("\n"));
  }
}
