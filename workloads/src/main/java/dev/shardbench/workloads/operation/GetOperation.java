package dev.shardbench.workloads.operation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.answers.PlainAnswer;
import dev.shardbench.workloads.http.Urls;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Gets one document, or its source. The call's body holds the {@code id}, and is not sent. */
final class GetOperation extends Operation {
  static final Operation DOCUMENT = new GetOperation("_doc");
  static final Operation SOURCE = new GetOperation("_source");

  /** The other members tell where a document is, and how often it was written. */
  private static final List<String> CONTENT = List.of("_id", "found", "_source", "fields");

  private static final Pattern NOT_FOUND =
      Pattern.compile("\"found\" ?: ?false|\"resource_not_found_exception\"");

  private GetOperation(String endpoint) {
    super(endpoint, SERVER_KEYS);
  }

  @Override
  public Call read(RequestKeys keys) {
    String id = keys.requireWritten().endpoint().id();
    if (id == null || !keys.requireWritten().body().isEmpty()) {
      throw keys.mistake("a get is written as INDEX/" + endpoint() + "/ID, with no body");
    }
    Call call = keys.indexCall(this, (options, body) -> body.put("id", id));
    if (call.indices().size() > 1 || call.indices().get(0).contains("*")) {
      throw keys.mistake("a get needs the name of one index");
    }
    return call;
  }

  @Override
  public HttpCall encode(Call call) {
    String id = Urls.encoded(call.body().path("id").asText());
    String path = Urls.indexPath(call.indices()) + "/" + endpoint() + "/" + id;
    return new HttpCall("GET", path + call.query(), new byte[0]);
  }

  @Override
  String bodyText(Call call) {
    return "";
  }

  @Override
  public String kind() {
    return "GET /INDEX/" + endpoint() + "/ID";
  }

  @Override
  public boolean isAnswer(int status, byte[] reply) {
    return status == 200 || (status == 404 && NOT_FOUND.matcher(new String(reply, UTF_8)).find());
  }

  @Override
  public Optional<Problem> failure(byte[] reply) {
    return Completeness.failureOfJson(reply);
  }

  @Override
  public Answer answer(Call call, Replies replies) {
    JsonNode response = replies.to(call);
    if (equals(SOURCE)) {
      boolean found = !response.at("/error/type").asText().equals("resource_not_found_exception");
      ObjectNode document = JsonNodeFactory.instance.objectNode();
      document.put("_id", call.body().path("id").asText()).put("found", found);
      response = found ? document.set("_source", response) : document;
    }
    return answer(call.body(), response);
  }

  static Answer answer(JsonNode request, JsonNode document) {
    JsonNode content = document.<ObjectNode>deepCopy().retain(CONTENT);
    return new PlainAnswer(request, content, !document.path("found").asBoolean());
  }
}
