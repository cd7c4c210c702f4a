package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.search.SearchBody;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A kind of request, such as a search. {@link Operations} lists them. */
public abstract class Operation {
  /** What every operation with an endpoint reads. */
  static final String[] SERVER_KEYS = {
    "body", "method", "path", "index", Call.ROUTING, "preference", "params"
  };

  private final String endpoint;
  private final List<String> keys;

  /**
   * Names it for targets and for files.
   *
   * @param endpoint with an underscore in front, it is a server's, and any cluster supports it
   * @param keys the request's keys that it reads. With no endpoint of a server, the first marks a
   *     request as being of this kind
   */
  Operation(String endpoint, String... keys) {
    this.endpoint = endpoint;
    this.keys = List.of(keys);
  }

  public String endpoint() {
    return endpoint;
  }

  /** Whether a request with these keys is of this kind. */
  public boolean isAskedBy(RequestKeys request) {
    WrittenCall written = request.written();
    return endpoint.startsWith("_")
        ? written != null && written.operation().equals(this)
        : request.get(keys.get(0)).isPresent();
  }

  public List<String> keys() {
    return keys;
  }

  /** The call that a request's keys describe, with its parameters still to be filled in. */
  public abstract Call read(RequestKeys request);

  /** The call with a value in place of each parameter. */
  Call fill(Call call, Function<String, JsonNode> values) {
    Map<String, String> options = new TreeMap<>(call.options());
    options.replaceAll((key, value) -> Template.fillText(value, values));
    return new Call(
        this, call.indices(), options, fillBody(call.body(), values), call.timeoutMillis());
  }

  JsonNode fillBody(JsonNode body, Function<String, JsonNode> values) {
    return Template.fill(body, values);
  }

  JsonNode withIndexNames(JsonNode body, UnaryOperator<String> rename) {
    return new SearchBody(body).withIndexNames(rename);
  }

  /** The searches in the call, whose fields can be checked against a mapping. */
  public List<Call> searches(Call call) {
    return List.of();
  }

  /** The call with the request cache off; empty if it would use that cache all the same. */
  public Optional<Call> withoutRequestCache(Call call) {
    return Optional.of(call);
  }

  /** The first request that a server gets for the call. */
  public HttpCall encode(Call call) {
    return HttpCall.post(call.path(), call.body());
  }

  /** Sends {@code first}, which is the encoded call, and whatever must follow it. */
  public HttpCall.Reply perform(Call call, HttpCall first, HttpCall.Sender sender) {
    return sender.send(first);
  }

  /** For a dry run: the method and the path. */
  public String kind() {
    return "POST /INDEX/" + endpoint;
  }

  /** Whether a reply with this status says what was asked, and not that the call failed. */
  public boolean isAnswer(int status, byte[] reply) {
    return status == 200;
  }

  /** The call as a user would write it. */
  String text(Call call) {
    if (call.indices().isEmpty()) {
      return call.body().toPrettyString();
    }
    HttpCall sent = encode(call);
    String path = sent.path().replaceAll("%7B%7B([\\w.-]+)%7D%7D", "{{$1}}");
    return (sent.method() + " " + path + "\n" + bodyText(call)).strip();
  }

  String bodyText(Call call) {
    return call.body().toPrettyString();
  }

  /** Why a server's reply does not count, if it does not. Every timed reply is checked. */
  public Optional<Problem> failure(byte[] reply) {
    return Optional.empty();
  }

  /** What the call's reply says, with any further calls that comparing it needs. */
  public abstract Answer answer(Call call, Replies replies);

  /** For a dry run: those further calls, each with how many there are for so many values. */
  public List<String> followUps(boolean ownData, int values) {
    return List.of();
  }
}
