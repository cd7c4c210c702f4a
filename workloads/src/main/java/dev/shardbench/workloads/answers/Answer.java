package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.UnaryOperator;

/** What one variant answered to one call, in one of the forms that can be compared. */
public sealed interface Answer
    permits AnswerList, EsqlAnswer, PlainAnswer, SearchAnswer, SelectAnswer, SqlAnswer {
  /** What was asked, with its parameters filled in. */
  JsonNode request();

  /** Whether the request found nothing. */
  boolean isEmpty();

  /** This answer with a change made to each response in it. */
  Answer map(UnaryOperator<JsonNode> change);
}
