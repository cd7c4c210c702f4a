package dev.shardbench.workloads.experiment;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardbench.workloads.answers.AnswerRules;
import dev.shardbench.workloads.measure.Workload;
import dev.shardbench.workloads.operation.Call;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A named question.
 *
 * @param calls how each variant that runs it asks it, with its parameters still to be filled in
 * @param parameters the placeholders that any of those calls uses
 * @param margin replaces the experiment's
 * @param weight its part of the traffic, if it was given one
 */
public record Request(
    String name,
    String place,
    Workload workload,
    Map<String, Call> calls,
    Set<String> parameters,
    AnswerRules rules,
    @Nullable Double margin,
    @Nullable Double weight) {
  public Call callOf(Variant variant) {
    return requireNonNull(calls.get(variant.name()));
  }

  public Request with(Map<String, Call> others, Set<String> placeholders) {
    return new Request(name, place, workload, others, placeholders, rules, margin, weight);
  }

  public Request with(Workload other) {
    return new Request(name, place, other, calls, parameters, rules, margin, weight);
  }

  /** It is timed whatever the variants answer. */
  public Request withAnyAnswers(String why) {
    AnswerRules loose =
        new AnswerRules(
            rules.ignore(),
            rules.tolerance(),
            why,
            rules.overlap(),
            rules.mayBeEmpty(),
            rules.emptyInLog());
    return new Request(name, place, workload, calls, parameters, loose, margin, weight);
  }

  /** With a weight of 1, unless it has one. */
  public Request weighted() {
    return new Request(
        name, place, workload, calls, parameters, rules, margin, requireNonNullElse(weight, 1.0));
  }
}
