package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.json.JsonpMapper;
import co.elastic.clients.json.jackson.JacksonJsonpMapper;
import co.elastic.clients.transport.ElasticsearchTransportBase;
import co.elastic.clients.transport.TransportOptions;
import co.elastic.clients.transport.http.TransportHttpClient;
import co.elastic.clients.transport.http.TransportHttpClient.Node;
import co.elastic.clients.transport.http.TransportHttpClient.Request;
import co.elastic.clients.transport.http.TransportHttpClient.Response;
import co.elastic.clients.transport.instrumentation.NoopInstrumentation;
import co.elastic.clients.util.BinaryData;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.http.Urls;
import java.time.Duration;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends the typed client's requests through a {@link ClusterClient}, which also reports their
 * errors. The client's own headers are dropped, since older servers reject its media types.
 *
 * @param verbatimBody replaces the request's body. The typed client drops or rejects the mappings
 *     and settings that it does not know
 */
record ClientTransport(ClusterClient cluster, Duration timeout, @Nullable JsonNode verbatimBody)
    implements TransportHttpClient {
  private static final JsonpMapper MAPPER = new JacksonJsonpMapper();

  ElasticsearchClient typedClient() {
    return new ElasticsearchClient(
        new ElasticsearchTransportBase(this, null, MAPPER, NoopInstrumentation.INSTANCE) {});
  }

  @Override
  public Response performRequest(
      String id, @Nullable Node node, Request request, TransportOptions options) {
    StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
    request.queryParams().forEach((key, value) -> query.add(key + "=" + Urls.encoded(value)));
    ClusterClient.Reply reply =
        cluster.attempt(request.method(), request.path() + query, body(request), timeout);
    byte[] json = cluster.accepted(reply).toString().getBytes(UTF_8);
    BinaryData body = BinaryData.of(json, HttpConnection.JSON);
    return new Success(new Node(cluster.address()), reply.status(), body, reply);
  }

  private byte[] body(Request request) {
    StringBuilder body = new StringBuilder();
    if (verbatimBody != null) {
      body.append(verbatimBody);
    } else if (request.body() != null) {
      request.body().forEach(part -> body.append(UTF_8.decode(part)));
    }
    return body.toString().getBytes(UTF_8);
  }

  @Override
  public CompletableFuture<Response> performRequestAsync(
      String id, @Nullable Node node, Request request, TransportOptions options) {
    return CompletableFuture.supplyAsync(() -> performRequest(id, node, request, options));
  }

  @Override
  public void close() {}

  private record Success(Node node, int statusCode, BinaryData body, Object originalResponse)
      implements Response {
    @Override
    public @Nullable String header(String name) {
      // The client requires this header, which OpenSearch and Elasticsearch before 7.14 omit.
      return name.equals("X-Elastic-Product") ? "Elasticsearch" : null;
    }

    @Override
    public List<String> headers(String name) {
      return Stream.ofNullable(header(name)).toList();
    }

    @Override
    public void close() {}
  }
}
