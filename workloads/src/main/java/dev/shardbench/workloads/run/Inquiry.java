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
      Iterator<byte[]> responses =
          endpoint
              .answer(asWritten.stream().map(c -> rewrite(c, Answers::untimedRequest)).toList())
              .iterator();
      Map<Call, byte[]> references = references(endpoint, asWritten);
      List<Answer> answers = new ArrayList<>();
      calls.forEach(
          (name, call) -> {
            byte[] reference = references.get(call);
            answers.add(
                new Answer(
                    name,
                    body(call),
                    whole(responses.next()),
                    reference == null ? null : whole(reference)));
          });
      return new Inquiry(Evidence.of(endpoint.explain(asWritten), answers, mappings), answers);
    } catch (CallException e) {
      return new Inquiry(Evidence.of(e.problem()), List.of());
    }
  }

  /** Answers free of truncation. Where they would pass a limit, the check does without them. */
  private static Map<Call, byte[]> references(Endpoint endpoint, List<Call> calls) {
    Map<Call, Call> wanted = new LinkedHashMap<>();
    for (Call call : calls) {
      if (!(call instanceof Call.Sql)) {
        Answers.referenceRequest(body(call))
            .ifPresent(reference -> wanted.put(call, rewrite(call, unused -> reference)));
      }
    }
    Map<Call, byte[]> responses = new HashMap<>();
    try {
      if (!wanted.isEmpty()) {
        Iterator<byte[]> answers = endpoint.answer(List.copyOf(wanted.values())).iterator();
        wanted.keySet().forEach(call -> responses.put(call, answers.next()));
      }
    } catch (CallException e) {
      if (e.problem().kind() != Problem.Kind.REFUSED) {
        throw e;
      }
    }
    return responses;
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
