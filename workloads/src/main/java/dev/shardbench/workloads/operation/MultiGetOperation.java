package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.AnswerList;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.http.Urls;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gets several documents by their ids. */
final class MultiGetOperation extends Operation {
  static final Operation INSTANCE = new MultiGetOperation();

  private MultiGetOperation() {
    super("_mget", SERVER_KEYS);
  }

  @Override
  public Call read(RequestKeys keys) {
    ObjectNode body = keys.requireWritten().body();
    List<String> all = new ArrayList<>();
    for (JsonNode each : body.path("docs")) {
      if (each instanceof ObjectNode document) {
        JsonNode named = document.get("_index");
        String index = one(keys, named == null ? List.of() : List.of(named.asText()));
        document.put("_index", index);
        all.add(index);
      }
    }
    if (all.isEmpty() || body.has("ids")) {
      all.add(0, one(keys, List.of()));
    }
    return keys.indexCall(this, all.stream().distinct().toList(), keys.options(pasted -> {}), body);
  }

  private static String one(RequestKeys keys, List<String> inBody) {
    List<String> indices = keys.indices(inBody);
    if (indices.size() > 1 || indices.get(0).contains("*")) {
      throw keys.mistake("_mget needs the name of one index for each document");
    }
    return indices.get(0);
  }

  /** The first index is that of the documents that name none. */
  @Override
  public HttpCall encode(Call call) {
    return HttpCall.post(
        "/" + Urls.encoded(call.indices().get(0)) + "/" + endpoint() + call.query(), call.body());
  }

  @Override
  public Optional<Problem> failure(byte[] reply) {
    return Completeness.failureOfDocuments(reply);
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    Stream<JsonNode> documents = replies.to(call).path("docs").valueStream();
    List<Answer> answers = documents.map(each -> GetOperation.answer(call.body(), each)).toList();
    return new AnswerList(call.body(), "docs", answers);
  }
}
