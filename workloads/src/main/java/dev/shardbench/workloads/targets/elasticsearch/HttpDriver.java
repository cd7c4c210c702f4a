package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.cluster.ClusterConnection;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.HttpCall;
import dev.shardbench.workloads.operation.Operation;
import dev.shardbench.workloads.operation.SearchOperation;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.ResponseTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Sends calls to a cluster as they are, and times them at the client. */
record HttpDriver(ClusterDeployment deployment, List<String> notes) implements Driver {
  /** A call as the bytes to send. */
  private record Prepared(Call call, HttpCall first) {}

  @Override
  public Session open() {
    return new Connection(List.of());
  }

  @Override
  public Supplier<Client> prepare(List<Call> calls) {
    List<Prepared> prepared = calls.stream().map(this::encode).toList();
    return () -> {
      Connection connection = new Connection(prepared);
      // The first call on a connection pays for the server's accepting it.
      for (int node = 0; node < connection.http.size(); node++) {
        deployment.emptyCalls().make(connection.http);
      }
      long unused = connection.connectNanos();
      return connection;
    };
  }

  @Override
  public Map<?, ?> sharedState() {
    return deployment.sharedState();
  }

  @Override
  public Map<String, LookUps> cacheLookUps() {
    if (!deployment.plan().caches() || !deployment.target().loadsData()) {
      return Map.of();
    }
    String path = "/" + deployment.indices().prefix() + "*/_stats/request_cache,query_cache";
    JsonNode statistics = deployment.asCall(() -> deployment.cluster().client().get(path));
    Map<String, LookUps> lookUps = new HashMap<>();
    for (Map.Entry<String, JsonNode> cache : statistics.at("/_all/total").properties()) {
      long hits = cache.getValue().path("hit_count").asLong();
      long misses = cache.getValue().path("miss_count").asLong();
      lookUps.put(cache.getKey().replace('_', ' '), new LookUps(hits, misses));
    }
    return lookUps;
  }

  private Prepared encode(Call call) {
    Call sent = deployment.address(call);
    return new Prepared(sent, sent.operation().encode(sent));
  }

  /** Opening it puts the variant's cluster settings in force. */
  private final class Connection implements Session, Client {
    private final List<Prepared> calls;
    private final ClusterConnection http;

    Connection(List<Prepared> calls) {
      this.calls = calls;
      deployment.applySettings();
      try {
        http = deployment.cluster().client().connectToRead();
      } catch (IOException e) {
        throw deployment.explain(CallException.unreachable("cannot connect", e));
      }
    }

    @Override
    public long time(int position) {
      return perform(calls.get(position), false).nanos();
    }

    @Override
    public long connectNanos() {
      return http.takeConnectNanos();
    }

    @Override
    public Reply execute(Call call, boolean profile) {
      HttpCall.Reply reply = perform(encode(call), true);
      Map<String, Long> counters =
          new LinkedHashMap<>(Map.of(Reply.BYTES, (long) reply.body().length));
      JsonNode shards = ResponseTree.parse(reply.body()).at("/_shards/total");
      if (shards.isNumber()) {
        counters.put(Trace.SHARDS_SEARCHED, shards.asLong());
      }
      byte[] response = deployment.withOwnNames(call, reply.body());
      boolean isSearch = call.operation().equals(SearchOperation.INSTANCE);
      SearchProfile seen = profile && isSearch ? profile(call).orElse(null) : null;
      if (seen == null) {
        return new Reply(response, reply.nanos(), counters, List.of());
      }
      seen.documentsVisited().ifPresent(n -> counters.put(Trace.DOCUMENTS_VISITED, n));
      Profile parts = ProfileParts.of(seen.profile(), call.body());
      return new Reply(response, reply.nanos(), counters, seen.paths(), parts);
    }

    /** A profile only explains, so a server that will not give one fails nothing. */
    private Optional<SearchProfile> profile(Call call) {
      try {
        Call profiled = call.withBody(call.body().<ObjectNode>deepCopy().put("profile", true));
        byte[] reply = deployment.withOwnNames(call, perform(encode(profiled), true).body());
        return Optional.of(new SearchProfile(ResponseTree.parse(reply).path("profile")));
      } catch (CallException e) {
        return Optional.empty();
      }
    }

    /**
     * Only an {@code untimed} call is sent again when a gateway fails, and never a scroll's next
     * page, which would be lost.
     */
    private HttpCall.Reply perform(Prepared prepared, boolean untimed) {
      Call call = prepared.call();
      HttpCall.Sender sender =
          new HttpCall.Sender() {
            @Override
            public HttpCall.Reply send(HttpCall request) {
              deployment.cluster().client().changes().requireOpen();
              HttpConnection.Reply reply = exchange(request, call.timeoutMillis());
              boolean repeatable = untimed && !request.path().equals(HttpCall.SCROLL_PATH);
              for (int tries = 1;
                  repeatable && Gateway.awaitRetry(reply.status(), tries);
                  tries++) {
                reply = exchange(request, call.timeoutMillis());
              }
              return checked(reply, call.operation());
            }

            @Override
            public void release(HttpCall request) {
              try {
                exchange(request, call.timeoutMillis());
              } catch (CallException expiresAnyway) {
                // The next call finds out whether the server is still there.
              }
            }
          };
      return call.operation().perform(call, prepared.first(), sender);
    }

    private HttpConnection.Reply exchange(HttpCall request, long timeout) {
      try {
        return http.send(
            request.method(), request.path(), request.body(), Duration.ofMillis(timeout));
      } catch (SocketTimeoutException e) {
        throw CallException.timedOut(timeout);
      } catch (IOException e) {
        throw deployment.explain(CallException.unreachable("the connection failed", e));
      }
    }

    /** The reply is checked after its time is taken. */
    private HttpCall.Reply checked(HttpConnection.Reply reply, Operation operation) {
      Optional<Problem> problem =
          operation.isAnswer(reply.status(), reply.body())
              ? operation.failure(reply.body())
              : Optional.of(error(reply));
      if (problem.isPresent()) {
        throw deployment.withOwnNames(problem.get());
      }
      return new HttpCall.Reply(reply.body(), reply.nanos());
    }

    private Problem error(HttpConnection.Reply reply) {
      String status = "HTTP " + reply.status();
      Problem.Kind kind = reply.status() == 429 ? Problem.Kind.OVERLOADED : Problem.Kind.FAILED;
      JsonNode error;
      try {
        error = ResponseTree.parse(reply.body());
      } catch (CallException proxysPage) {
        return new Problem(kind, status + ": the reply is not JSON");
      }
      if (error.findValuesAsText("type").contains("too_many_buckets_exception")) {
        kind = Problem.Kind.REFUSED;
      } else if (kind == Problem.Kind.FAILED) {
        kind = Completeness.kindOf(error);
      }
      String type = error.at("/error/type").asText();
      String summary = type.matches("\\w+") ? status + " (" + type + ")" : status;
      return new Problem(
          kind, status + ": " + deployment.cluster().client().explain(error), summary);
    }

    @Override
    public void close() {
      try {
        http.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
