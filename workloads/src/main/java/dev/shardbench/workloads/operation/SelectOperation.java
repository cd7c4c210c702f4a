package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.SelectAnswer;
import java.util.List;

/** A cross-source query. */
public final class SelectOperation extends Operation {
  public static final Operation INSTANCE = new SelectOperation();

  private SelectOperation() {
    super("select", "select");
  }

  @Override
  public Call read(RequestKeys keys) {
    keys.refuse(SearchOperation.INSTANCE.keys(), "select");
    return keys.call(this, keys.get("select").files().oneValue().object());
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    JsonNode reference =
        SelectAnswer.referenceRequest(call.body(), replies.ownData())
            .flatMap(query -> replies.followUp(call.withBody(query), "sort values"))
            .orElse(null);
    return new SelectAnswer(call.body(), replies.to(call), reference);
  }

  @Override
  public List<String> followUps(boolean ownData, int values) {
    return List.of("with its sort fields selected: up to " + values);
  }
}
