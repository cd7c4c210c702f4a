package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.CheckedValues;
import java.util.List;
import java.util.Optional;

/**
 * What the advisor recommends.
 *
 * @param best the recommended variant or, with no recommendation, one that looks faster than
 *     today's
 */
public record JudgedAdvice(Advice advice, Decision decision, Optional<Candidate> best) {
  public static Optional<JudgedAdvice> of(JudgedRun run, JudgedExperiment experiment) {
    Advice advice = experiment.last().advice();
    return advice == null
        ? Optional.empty()
        : run.decisions(experiment).stream()
            .findFirst()
            .map(each -> new JudgedAdvice(advice, each, best(each)));
  }

  private static Optional<Candidate> best(Decision decision) {
    Optional<String> recommended = decision.recommended();
    return recommended.isPresent()
        ? decision.candidates().stream()
            .filter(each -> each.variant().name().equals(recommended.get()))
            .findFirst()
        : decision.choices().stream().flatMap(each -> each.leader().stream()).findFirst();
  }

  /** Those of the best variant. */
  public List<Advice.Change> changes() {
    return advice.changes().stream()
        .filter(each -> best.filter(own -> own.variant().name().equals(each.variant())).isPresent())
        .toList();
  }

  /** On how many calls the best variant's answers were found equal to today's. */
  public int equalCalls() {
    return best.stream()
        .flatMap(each -> each.decisive().stream())
        .filter(each -> each.answers().status() == AnswerCheck.Status.EQUAL)
        .map(each -> Optional.ofNullable(each.variant().requestRun().checkedValues()))
        .mapToInt(values -> values.map(CheckedValues::values).orElse(1))
        .sum();
  }

  /** The best variant's disk over today's. */
  public double disk() {
    return best.map(each -> (double) each.variant().bytes() / Math.max(1, each.baseline().bytes()))
        .orElse(1.0);
  }
}
