package dev.shardbench.workloads.operation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** A kind of request, such as a search. {@link Operations} lists them. */
public abstract class Operation {
  private final String endpoint;
  private final List<String> keys;

  /**
   * Names it for targets and for files.
   *
   * @param endpoint with an underscore in front, it is a server's, and any cluster supports it
   * @param keys the request's keys that it reads. The first marks a request as being of this kind
   */
  Operation(String endpoint, String... keys) {
    this.endpoint = endpoint;
    this.keys = List.of(keys);
  }

  public String endpoint() {
    return endpoint;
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
        this, call.indices(), options, Template.fill(call.body(), values), call.timeoutMillis());
  }

  /** The call as a user would write it. */
  String text(Call call) {
    return (call.indices().isEmpty()
            ? ""
            : "POST " + call.path().replaceAll("%7B%7B([\\w.-]+)%7D%7D", "{{$1}}") + "\n")
        + call.body().toPrettyString();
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
