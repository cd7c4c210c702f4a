package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.AnswerCheck;
import java.util.Collection;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Short ways to make and compare answers. */
public final class TestAnswers {
  private TestAnswers() {}

  /** Of the kind that the response shows. */
  public static Answer answer(JsonNode request, JsonNode response, JsonNode reference) {
    if (response.has("rows")) {
      return new SqlAnswer(request, response);
    }
    return response.has("data")
        ? new SelectAnswer(request, response, reference)
        : new SearchAnswer(request, response, null, reference, body -> Optional.empty());
  }

  /** Asks as a run does, on data of our own. */
  public static SearchAnswer ask(JsonNode request, UnaryOperator<JsonNode> target) {
    return SearchAnswer.complete(
        request,
        target.apply(request),
        true,
        (body, purpose) -> Optional.of(target.apply(body)),
        note -> {});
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
    comparison.add("", baseline, variant);
    return comparison.finish();
  }
}
