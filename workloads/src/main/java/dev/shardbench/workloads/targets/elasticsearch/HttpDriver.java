package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.trace.Trace;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Completeness;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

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
      deployment.emptyCalls().make(connection.http);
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
    JsonNode total =
        deployment
            .asCall(
                () ->
                    deployment
                        .cluster()
                        .client()
                        .get(
                            "/"
                                + deployment.indices().prefix()
                                + "*/_stats/request_cache,query_cache"))
            .at("/_all/total");
    return total
        .propertyStream()
        .collect(
            Collectors.toMap(
                cache -> cache.getKey().replace('_', ' '),
                cache ->
                    new LookUps(
                        cache.getValue().path("hit_count").asLong(),
                        cache.getValue().path("miss_count").asLong())));
  }

  private Prepared encode(Call call) {
    Call sent = deployment.address(call);
    return new Prepared(sent, sent.operation().encode(sent));
  }

  /** Opening it puts the variant's cluster settings in force. */
  private final class Connection implements Session, Client {
    private final List<Prepared> calls;
    private final HttpConnection http;

    Connection(List<Prepared> calls) {
      this.calls = calls;
      deployment.applySettings();
      try {
        http = deployment.cluster().client().connectToRead();
      } catch (IOException e) {
        throw deployment.explain(CallException.failed("cannot connect: " + e.getMessage()));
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
      Optional<SearchProfile> seen =
          profile && call.operation().equals(SearchOperation.INSTANCE)
              ? profile(call)
              : Optional.empty();
      seen.flatMap(SearchProfile::documentsVisited)
          .ifPresent(n -> counters.put(Trace.DOCUMENTS_VISITED, n));
      return new Reply(
          reply.body(),
          reply.nanos(),
          counters,
          seen.map(SearchProfile::paths).orElse(List.of()),
          seen.map(found -> ProfileParts.of(found.profile(), call.body())).orElse(null));
    }

    /** A profile only explains, so a server that will not give one fails nothing. */
    private Optional<SearchProfile> profile(Call call) {
      try {
        byte[] reply =
            perform(
                    encode(call.withBody(call.body().<ObjectNode>deepCopy().put("profile", true))),
                    true)
                .body();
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
      return call.operation()
          .perform(
              call,
              prepared.first(),
              new HttpCall.Sender() {
                @Override
                public HttpCall.Reply send(HttpCall request) {
                  deployment.cluster().client().changes().requireOpen();
                  HttpConnection.Reply reply = exchange(request, call.timeoutMillis());
                  for (int attempt = 1;
                      untimed
                          && !request.path().equals(HttpCall.SCROLL_PATH)
                          && Gateway.awaitRetry(reply.status(), attempt);
                      attempt++) {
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
              });
    }

    private HttpConnection.Reply exchange(HttpCall request, long timeout) {
      try {
        return http.send(
            request.method(), request.path(), request.body(), Duration.ofMillis(timeout));
      } catch (SocketTimeoutException e) {
        throw CallException.timedOut(timeout);
      } catch (IOException e) {
        throw deployment.explain(CallException.failed("the connection failed: " + e.getMessage()));
      }
    }

    /** The reply is checked after its time is taken. */
    private HttpCall.Reply checked(HttpConnection.Reply reply, Operation operation) {
      Optional<Problem> problem =
          operation.isAnswer(reply.status(), reply.body())
              ? operation.failure(reply.body())
              : Optional.of(error(reply));
      if (problem.isPresent()) {
        throw new CallException(problem.get());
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
      boolean limit = error.findValuesAsText("type").contains("too_many_buckets_exception");
      String type = error.at("/error/type").asText();
      return new Problem(
          limit
              ? Problem.Kind.REFUSED
              : kind == Problem.Kind.FAILED ? Completeness.kindOf(error) : kind,
          status + ": " + deployment.cluster().client().explain(error),
          type.matches("\\w+") ? status + " (" + type + ")" : status);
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
