package dev.shardbench.workloads.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.answers.FollowUps;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.target.Endpoint;
import dev.shardbench.workloads.target.ResponseTree;
import dev.shardbench.workloads.worker.CallException;
import dev.shardbench.workloads.worker.Reply;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks one variant one request, untimed, over a sample of parameter values. The responses stay on
 * disk until they are compared.
 */
final class Inquiry {
  private final Endpoint endpoint;
  private final List<String> names;
  private final List<Call> calls;
  private final Path folder;
  private final Map<Integer, Reply> counted = new HashMap<>();
  private final Map<Integer, Reply> references = new HashMap<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private List<Reply> replies = List.of();

  /** {@code calls} are named by their parameter values. */
  Inquiry(Endpoint endpoint, Map<String, Call> calls, Path folder) {
    this.endpoint = endpoint;
    this.names = List.copyOf(calls.keySet());
    this.calls = List.copyOf(calls.values());
    this.folder = folder;
  }

  /** On data that is not our own, one call is profiled and no size is raised. */
  Evidence ask(boolean ownData, Collection<JsonNode> mappings) {
    Map<Integer, Call> toCount = new LinkedHashMap<>();
    Map<Integer, Call> toRefine = new LinkedHashMap<>();
    try {
      replies = endpoint.answer(calls, ownData ? calls.size() : 1, folder);
      for (int i = 0; i < calls.size(); i++) {
        int position = i;
        Call call = calls.get(i);
        JsonNode response = whole(replies.get(i));
        FollowUps.countRequest(call.body(), response)
            .ifPresent(body -> toCount.put(position, call.withBody(body)));
        FollowUps.referenceRequest(call.body(), response, ownData)
            .ifPresent(body -> toRefine.put(position, call.withBody(body)));
        if (FollowUps.isOwnReference(call.body(), response)) {
          references.put(i, replies.get(i));
        }
      }
    } catch (CallException e) {
      replies = List.of();
      return Evidence.of(e.problem());
    }
    counted.putAll(followUp(toCount, "exact totals"));
    followUp(toRefine, calls.get(0) instanceof Call.Select ? "sort values" : "exact terms")
        .forEach(
            (position, reply) -> {
              if (FollowUps.hasExactTerms(ResponseTree.parse(reply.response()))) {
                references.put(position, reply);
              } else {
                notes.add(
                    String.format(
                        Locale.ROOT,
                        "Its terms are not exact even with a shard_size of %,d.",
                        FollowUps.MAX_SHARD_SIZE));
              }
            });
    return Evidence.of(replies, this::answer, mappings);
  }

  /** These can cost far more than the request itself, so the first failure ends them. */
  private Map<Integer, Reply> followUp(Map<Integer, Call> wanted, String purpose) {
    Map<Integer, Reply> answered = new HashMap<>();
    try {
      if (!wanted.isEmpty()) {
        Iterator<Reply> each = endpoint.answer(List.copyOf(wanted.values()), 0, folder).iterator();
        wanted.keySet().forEach(position -> answered.put(position, each.next()));
      }
    } catch (CallException e) {
      noteFailure(purpose, e);
    }
    return answered;
  }

  private void noteFailure(String purpose, CallException failure) {
    String cause = failure.problem().summary();
    notes.add(
        "The answer check's request for "
            + purpose
            + " failed"
            + (cause.isEmpty() ? "." : ": " + cause + "."));
  }

  /** None if a call failed. */
  int answered() {
    return replies.size();
  }

  Call call(int position) {
    return calls.get(position);
  }

  Answer answer(int position) {
    JsonNode response = ResponseTree.parse(replies.get(position).response());
    Reply reference = references.get(position);
    return new Answer(
        names.get(position),
        calls.get(position).body(),
        response,
        parse(counted.get(position)),
        replies.get(position).equals(reference) ? response : parse(reference),
        body -> lookUp(calls.get(position).withBody(body)));
  }

  private Optional<JsonNode> lookUp(Call call) {
    try {
      return Optional.of(whole(endpoint.answer(List.of(call), 0, folder).get(0)));
    } catch (CallException e) {
      noteFailure("tied hits", e);
      return Optional.empty();
    }
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  private static @Nullable JsonNode parse(@Nullable Reply reply) {
    return reply == null ? null : ResponseTree.parse(reply.response());
  }

  private static JsonNode whole(Reply reply) {
    byte[] response = reply.response();
    Optional<Problem> failure = Completeness.failure(response);
    if (failure.isPresent()) {
      throw new CallException(failure.get());
    }
    return ResponseTree.parse(response);
  }
}
