package dev.shardbench.workloads.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.Answers;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.target.Endpoint;
import dev.shardbench.workloads.target.ResponseTree;
import dev.shardbench.workloads.worker.CallException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Asks one variant one request, untimed, over a sample of parameter values. */
record Inquiry(Evidence evidence, List<Answer> answers) {

  /** {@code calls} are named by their parameter values. */
  static Inquiry make(Endpoint endpoint, Map<String, Call> calls, Map<String, JsonNode> mappings) {
    try {
      List<Call> asWritten = List.copyOf(calls.values());
      List<JsonNode> responses =
          endpoint
              .answer(asWritten.stream().map(c -> rewrite(c, Answers::untimedRequest)).toList())
              .stream()
              .map(Inquiry::whole)
              .toList();
      Map<Call, JsonNode> references = references(endpoint, asWritten, responses);
      List<Answer> answers = new ArrayList<>();
      calls.forEach(
          (name, call) ->
              answers.add(
                  new Answer(
                      name, body(call), responses.get(answers.size()), references.get(call))));
      return new Inquiry(Evidence.of(endpoint.explain(asWritten), answers, mappings), answers);
    } catch (CallException e) {
      return new Inquiry(Evidence.of(e.problem()), List.of());
    }
  }

  /**
   * Answers free of truncation. They can cost far more than the request itself, and if a search's
   * fails, the check goes by the stated error bounds.
   */
  private static Map<Call, JsonNode> references(
      Endpoint endpoint, List<Call> calls, List<JsonNode> untimed) {
    Map<Call, JsonNode> responses = new HashMap<>();
    Map<Call, Call> wanted = new LinkedHashMap<>();
    for (int i = 0; i < calls.size(); i++) {
      Call call = calls.get(i);
      Optional<JsonNode> reference =
          call instanceof Call.Sql ? Optional.empty() : Answers.referenceRequest(body(call));
      if (reference.isPresent() && isExact(call, untimed.get(i))) {
        responses.put(call, untimed.get(i));
      } else if (reference.isPresent()) {
        wanted.put(call, rewrite(call, unused -> reference.get()));
      }
    }
    try {
      if (!wanted.isEmpty()) {
        Iterator<byte[]> answers = endpoint.answer(List.copyOf(wanted.values())).iterator();
        wanted.keySet().forEach(call -> responses.put(call, whole(answers.next())));
      }
    } catch (CallException e) {
      if (calls.get(0) instanceof Call.Select && e.problem().kind() != Problem.Kind.REFUSED) {
        throw e;
      }
    }
    return responses;
  }

  /** One shard returns its true top terms, unless a least count thins them out afterwards. */
  private static boolean isExact(Call call, JsonNode response) {
    return response.at("/_shards/total").asInt() == 1
        && !body(call).toString().contains("min_doc_count");
  }

  private static JsonNode whole(byte[] response) {
    JsonNode tree = ResponseTree.parse(response);
    Optional<String> failure = Answers.failure(tree);
    if (failure.isPresent()) {
      throw CallException.failed(failure.get());
    }
    return tree;
  }

  private static JsonNode body(Call call) {
    if (call instanceof Call.Search search) {
      return search.body();
    }
    return call instanceof Call.Select select ? select.query() : NullNode.instance;
  }

  private static Call rewrite(Call call, UnaryOperator<JsonNode> change) {
    if (call instanceof Call.Search search) {
      return search.withBody(change.apply(search.body()));
    }
    return call instanceof Call.Select select
        ? new Call.Select(change.apply(select.query()), select.timeoutMillis())
        : call;
  }
}
