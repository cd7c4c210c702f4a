package dev.shardbench.workloads.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.answers.Answer;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.Replies;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.ResponseTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Asks one variant one request, untimed, over a sample of parameter values. The responses stay on
 * disk, so that only those being compared are in memory.
 */
final class AnswerProbe implements Replies {
  private final Driver driver;
  private final List<Call> calls = new ArrayList<>();
  private final RequestProfile profile = new RequestProfile();
  private final boolean ownData;
  private final boolean autoIds;
  private final Path folder;
  private final Map<Call, Path> responses = new HashMap<>();
  private final Set<String> failedPurposes = new HashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();
  private Driver.@Nullable Session session;

  AnswerProbe(Driver driver, boolean ownData, boolean autoIds, Path folder) {
    this.autoIds = autoIds;
    if (autoIds) {
      note("The server makes the ids, so hits are compared without them.");
    }
    this.driver = driver;

    this.ownData = ownData;
    this.folder = folder;
  }

  /**
   * Sends more calls, then those that their answers need. On others' data only one is profiled.
   *
   * @param profiled whether a server is also asked how it answered them
   */
  RequestProfile ask(List<Call> more, boolean profiled, Collection<JsonNode> mappings) {
    int from = calls.size();
    calls.addAll(more);
    try (Driver.Session opened = driver.open()) {
      session = opened;
      for (Call call : more) {
        Driver.Reply reply = opened.execute(call, profiled && (ownData || responses.isEmpty()));
        save(call, reply);
        profile.add(reply);
      }
      IntStream.range(from, calls.size()).forEach(i -> profile.add(answer(i), mappings));
    } finally {
      session = null;
    }
    return profile;
  }

  Call call(int position) {
    return calls.get(position);
  }

  Answer answer(int position) {
    return call(position).operation().answer(call(position), this);
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  @Override
  public JsonNode to(Call call) {
    try {
      JsonNode response =
          ResponseTree.parse(Files.readAllBytes(requireNonNull(responses.get(call))));
      if (autoIds) {
        response.findParents("_index").forEach(hit -> ((ObjectNode) hit).remove("_id"));
      }
      return response;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * These can cost far more than the request itself, so a failure ends all those of its purpose.
   */
  @Override
  public Optional<JsonNode> followUp(Call call, String purpose) {
    try {
      if (!responses.containsKey(call) && !failedPurposes.contains(purpose)) {
        save(call, execute(call));
      }
    } catch (CallException e) {
      String cause = e.problem().summary();
      failedPurposes.add(purpose);
      note(
          "The answer check's request for "
              + purpose
              + " failed"
              + (cause.isEmpty() ? "." : ": " + cause + "."));
    }
    return responses.containsKey(call) ? Optional.of(to(call)) : Optional.empty();
  }

  @Override
  public boolean ownData() {
    return ownData;
  }

  @Override
  public void note(String note) {
    notes.add(note);
  }

  /** Removes the responses. */
  void close() {
    try {
      for (Path response : responses.values()) {
        Files.delete(response);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Driver.Reply execute(Call call) {
    if (session != null) {
      return session.execute(call, false);
    }
    try (Driver.Session own = driver.open()) {
      return own.execute(call, false);
    }
  }

  private void save(Call call, Driver.Reply reply) {
    try {
      Path file = responses.get(call);
      responses.put(
          call,
          Files.write(
              file == null ? Files.createTempFile(folder, "response", ".json") : file,
              reply.response()));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write a response to " + folder, e);
    }
  }
}
