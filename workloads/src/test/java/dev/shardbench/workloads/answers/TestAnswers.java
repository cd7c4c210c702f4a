package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.AnswerCheck;
import java.util.Collection;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Short ways to make and compare answers. */
public final class TestAnswers {
  private TestAnswers() {}

  public static Answer answer(
      String call, JsonNode request, JsonNode response, JsonNode reference) {
    return new Answer(call, request, response, null, reference, body -> Optional.empty());
  }

  /** Asks as a run does, on data of our own. */
  public static Answer ask(JsonNode request, UnaryOperator<JsonNode> target) {
    JsonNode response = target.apply(request);
    JsonNode reference =
        FollowUps.isOwnReference(request, response)
            ? response
            : FollowUps.referenceRequest(request, response, true).map(target).orElse(null);
    return new Answer(
        "",
        request,
        response,
        FollowUps.countRequest(request, response).map(target).orElse(null),
        reference,
        target.andThen(Optional::of));
  }

  /** As between two variants with one layout. */
  public static AnswerCheck compare(
      Answer baseline, Answer variant, Collection<JsonNode> mappings, AnswerRules rules) {
    return compare(
        baseline, variant, new AnswerComparison.Setting(mappings, false, false, true), rules);
  }

  public static AnswerCheck compare(
      Answer baseline, Answer variant, AnswerComparison.Setting setting, AnswerRules rules) {
    AnswerComparison comparison = new AnswerComparison(setting, rules);
    comparison.add(baseline, variant);
    return comparison.finish();
  }
}
