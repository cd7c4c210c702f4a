package dev.shardbench.workloads.target;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.worker.CallException;
import dev.shardbench.workloads.worker.ExtraWork;
import dev.shardbench.workloads.worker.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A plain search on a cluster, timed at the client. */
public record HttpEndpoint(ClusterIndices indices, @Nullable ExtraWork extra) implements Endpoint {
  public HttpEndpoint(ClusterIndices indices) {
    this(indices, null);
  }

  /** A search as the bytes to send. */
  public record Prepared(Call call, String path, byte[] body, Duration timeout) {}

  @Override
  public List<Reply> answer(List<Call> calls, int profiled, Path folder) {
    try (Session session = open()) {
      List<Reply> replies = new ArrayList<>();
      for (Call call : calls) {
        long nanos = session.time(prepare(call));
        Path file = Reply.save(session.lastResponse, folder);
        Map<String, Long> counters = new LinkedHashMap<>();
        counters.put(
            Trace.SHARDS_SEARCHED,
            ResponseTree.parse(session.lastResponse).at("/_shards/total").asLong());
        Optional<Profile> profile =
            replies.size() < profiled ? profile(session, (Call.Search) call) : Optional.empty();
        profile
            .flatMap(Profile::documentsVisited)
            .ifPresent(n -> counters.put(Trace.DOCUMENTS_VISITED, n));
        replies.add(
            new Reply(file, nanos, counters, profile.map(Profile::paths).orElse(List.of())));
        profiled = profile.isPresent() ? profiled : 0;
      }
      return replies;
    }
  }

  /** A profile only explains, so a server that will not give one fails nothing. */
  private Optional<Profile> profile(Session session, Call.Search search) {
    try {
      session.time(
          prepare(search.withBody(search.body().<ObjectNode>deepCopy().put("profile", true))));
      return Optional.of(new Profile(ResponseTree.parse(session.lastResponse).path("profile")));
    } catch (CallException e) {
      return Optional.empty();
    }
  }

  @Override
  public List<String> notes() {
    return List.of();
  }

  @Override
  public Endpoint slowedBy(double share) {
    return new HttpEndpoint(indices, new ExtraWork(share));
  }

  public Prepared prepare(Call call) {
    Call.Search search = indices.address((Call.Search) call);
    return new Prepared(
        call, search.path(), search.bodyBytes(), Duration.ofMillis(call.timeoutMillis()));
  }

  /** Puts the variant's cluster settings in force, and connects. */
  public Session open() {
    indices.applySettings();
    try {
      return new Session(indices, extra);
    } catch (IOException e) {
      throw indices.explain(CallException.failed("cannot connect: " + e.getMessage()));
    }
  }

  /** A kept-alive connection. */
  public static final class Session implements AutoCloseable {
    private static final byte[] NOTHING = new byte[0];

    private final ClusterIndices indices;
    private final ClusterClient client;
    private final HttpConnection connection;
    private final @Nullable ExtraWork extra;
    private byte[] lastResponse = NOTHING;

    private Session(ClusterIndices indices, @Nullable ExtraWork extra) throws IOException {
      this.extra = extra;
      this.indices = indices;
      this.client = indices.cluster().client();
      this.connection = client.connect();
    }

    /** Nanoseconds from the first byte sent to the last received. The check comes after. */
    public long time(Prepared search) {
      long nanos = timeOnce(search);
      return extra != null && extra.repeatsThisCall() ? nanos + timeOnce(search) : nanos;
    }

    private long timeOnce(Prepared search) {
      HttpConnection.Reply reply;
      try {
        reply = connection.send("POST", search.path(), search.body(), search.timeout());
      } catch (SocketTimeoutException e) {
        throw CallException.timedOut(search.call());
      } catch (IOException e) {
        throw indices.explain(CallException.failed("the connection failed: " + e.getMessage()));
      }
      lastResponse = reply.body();
      if (reply.status() != 200) {
        JsonNode error = errorIn(reply.body());
        boolean limit = error.findValuesAsText("type").contains("too_many_buckets_exception");
        String status = "HTTP " + reply.status();
        String type = error.at("/error/type").asText();
        throw new CallException(
            new Problem(
                limit ? Problem.Kind.REFUSED : Problem.Kind.FAILED,
                status + ": " + client.explain(error),
                type.matches("\\w+") ? status + " (" + type + ")" : status));
      }
      Optional<Problem> fault = Completeness.failure(lastResponse);
      if (fault.isPresent()) {
        throw new CallException(fault.get());
      }
      return reply.nanos();
    }

    /** Times a call that the server answers without reaching any shard; empty if that fails. */
    public OptionalLong timeEmptyCall() {
      try {
        HttpConnection.Reply reply =
            connection.send("GET", "/_cat", NOTHING, Duration.ofSeconds(5));
        // A login that may not list the endpoints is told so by the server itself, with no more
        // work.
        return reply.status() == 200 || reply.status() == 403
            ? OptionalLong.of(reply.nanos())
            : OptionalLong.empty();
      } catch (IOException e) {
        return OptionalLong.empty();
      }
    }

    @Override
    public void close() {
      try {
        connection.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** A proxy's error page is no JSON, but its status is still worth telling. */
  private static JsonNode errorIn(byte[] response) {
    try {
      return ResponseTree.parse(response);
    } catch (CallException e) {
      return JsonNodeFactory.instance.objectNode().put("error", "the reply is not JSON");
    }
  }
}
