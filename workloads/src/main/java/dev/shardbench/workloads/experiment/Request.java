package dev.shardbench.workloads.experiment;

import static java.util.Objects.requireNonNull;

import dev.shardbench.workloads.answers.AnswerRules;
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
    Map<String, Call> calls,
    Set<String> parameters,
    AnswerRules rules,
    @Nullable Double margin,
    @Nullable Double weight) {
  public Call callOf(Variant variant) {
    return requireNonNull(calls.get(variant.name()));
  }

  /** Whether it is an ingest, which it then is on all its variants. */
  public boolean writes() {
    return calls.values().stream().anyMatch(Call::writes);
  }

  public Request with(Map<String, Call> others, Set<String> placeholders) {
    return new Request(name, place, others, placeholders, rules, margin, weight);
  }
}
