package dev.shardbench.workloads.target;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Answers;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.HttpConnection;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.worker.CallException;
import dev.shardbench.workloads.worker.ExtraWork;
import dev.shardbench.workloads.worker.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A plain search on a cluster, timed at the client. */
public record HttpEndpoint(ClusterIndices indices, @Nullable ExtraWork extra) implements Endpoint {
  public HttpEndpoint(ClusterIndices indices) {
    this(indices, null);
  }

  /** A search as the bytes to send. */
  public record Prepared(Call call, String path, byte[] body, Duration timeout) {}

  @Override
  public List<byte[]> answer(List<Call> calls) {
    try (Session session = open()) {
      List<byte[]> responses = new ArrayList<>();
      for (Call call : calls) {
        session.time(prepare(call));
        responses.add(session.lastResponse);
      }
      return responses;
    }
  }

  @Override
  public List<Reply> explain(List<Call> calls) {
    try (Session session = open()) {
      List<Reply> replies = new ArrayList<>();
      for (Call call : calls) {
        Call.Search search = (Call.Search) call;
        long nanos = session.time(prepare(search));
        byte[] response = session.lastResponse;
        Map<String, Long> counters = new LinkedHashMap<>();
        counters.put(
            Trace.SHARDS_SEARCHED, ResponseTree.parse(response).at("/_shards/total").asLong());
        ObjectNode profiled = search.body().<ObjectNode>deepCopy().put("profile", true);
        session.time(prepare(search.withBody(profiled)));
        Profile profile = new Profile(ResponseTree.parse(session.lastResponse).path("profile"));
        profile.documentsVisited().ifPresent(n -> counters.put(Trace.DOCUMENTS_VISITED, n));
        replies.add(new Reply(response, nanos, counters, profile.paths()));
      }
      return replies;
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
      return new Session(indices.cluster().client(), extra);
    } catch (IOException e) {
      throw CallException.failed("cannot connect: " + e.getMessage());
    }
  }

  /** A kept-alive connection. */
  public static final class Session implements AutoCloseable {
    private static final byte[] NOTHING = new byte[0];

    private final ClusterClient client;
    private final HttpConnection connection;
    private final @Nullable ExtraWork extra;
    private byte[] lastResponse = NOTHING;

    private Session(ClusterClient client, @Nullable ExtraWork extra) throws IOException {
      this.extra = extra;
      this.client = client;
      this.connection = client.connect();
    }

    /** Nanoseconds from the first byte sent to the last received. The check comes after. */
    public long time(Prepared search) {
      long nanos = timeOnce(search);
      return extra != null && extra.repeatsThisCall() ? nanos + timeOnce(search) : nanos;
    }

    private long timeOnce(Prepared search) {
      keepOpen();
      long start = System.nanoTime();
      HttpConnection.Reply reply;
      try {
        reply = connection.send("POST", search.path(), search.body(), search.timeout());
      } catch (SocketTimeoutException e) {
        throw CallException.timedOut(search.call());
      } catch (IOException e) {
        throw CallException.failed("the connection broke: " + e.getMessage());
      }
      long nanos = System.nanoTime() - start;
      lastResponse = reply.body();
      if (reply.status() != 200) {
        JsonNode error = errorIn(reply.body());
        boolean limit = error.findValuesAsText("type").contains("too_many_buckets_exception");
        throw new CallException(
            limit ? Problem.Kind.REFUSED : Problem.Kind.FAILED,
            "HTTP " + reply.status() + ": " + client.explain(error));
      }
      Optional<String> fault = Answers.failure(lastResponse);
      if (fault.isPresent()) {
        throw CallException.failed(fault.get());
      }
      return nanos;
    }

    /** Times a call that the server answers without reaching any shard. */
    public long timeEmptyCall() {
      keepOpen();
      long start = System.nanoTime();
      try {
        connection.send("GET", "/_cat", NOTHING, Duration.ofMinutes(1));
      } catch (IOException e) {
        throw CallException.failed("the connection broke: " + e.getMessage());
      }
      return System.nanoTime() - start;
    }

    private void keepOpen() {
      try {
        connection.keepOpen();
      } catch (IOException e) {
        throw CallException.failed("cannot connect: " + e.getMessage());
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
