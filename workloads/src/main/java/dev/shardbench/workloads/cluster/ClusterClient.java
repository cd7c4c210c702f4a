package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.elasticsearch._types.ElasticsearchException;
import co.elastic.clients.json.jackson.JacksonJsonpMapper;
import co.elastic.clients.transport.rest_client.RestClientTransport;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequestInterceptor;
import org.apache.http.HttpResponseInterceptor;
import org.apache.http.entity.ContentType;
import org.apache.http.nio.entity.NByteArrayEntity;
import org.elasticsearch.client.Request;
import org.elasticsearch.client.Response;
import org.elasticsearch.client.ResponseException;
import org.elasticsearch.client.RestClient;

/** The untimed calls to a cluster, on one code path for every version. */
public final class ClusterClient implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int LONGEST_CALL_MILLIS = (int) Duration.ofHours(6).toMillis();

  /** A call through the typed client. */
  interface TypedCall {
    void on(ElasticsearchClient client) throws IOException;
  }

  private final String name;
  private final RestClient rest;
  private final ElasticsearchClient typed;
  private Map<String, JsonNode> settingsInForce = Map.of();

  ClusterClient(String name, URI address) {
    this.name = name;
    // Older servers know neither the versioned media types nor the product header.
    HttpRequestInterceptor plainJson =
        (request, context) -> {
          request.setHeader("Accept", "application/json");
          request.setHeader("Content-Type", "application/json");
        };
    HttpResponseInterceptor product =
        (response, context) -> response.setHeader("X-Elastic-Product", "Elasticsearch");
    rest =
        RestClient.builder(HttpHost.create(address.toString()))
            .setRequestConfigCallback(config -> config.setSocketTimeout(LONGEST_CALL_MILLIS))
            .setHttpClientConfigCallback(
                http -> http.addInterceptorLast(plainJson).addInterceptorLast(product))
            .build();
    typed = new ElasticsearchClient(new RestClientTransport(rest, new JacksonJsonpMapper(JSON)));
  }

  public JsonNode get(String path) {
    return send("GET", path, new byte[0]);
  }

  public JsonNode send(String method, String path, JsonNode body) {
    return send(method, path, body.toString().getBytes(UTF_8));
  }

  /** Sends bytes as they are. Any reply but a success is a {@link ServerException}. */
  public JsonNode send(String method, String path, byte[] body) {
    Request request = new Request(method, path);
    if (body.length > 0) {
      request.setEntity(new NByteArrayEntity(body, ContentType.APPLICATION_JSON));
    }
    try {
      try {
        return read(rest.performRequest(request));
      } catch (ResponseException e) {
        throw new ServerException(name + " says: " + ServerError.in(read(e.getResponse())), e);
      }
    } catch (IOException e) {
      throw new ServerException(name + " does not answer: " + e.getMessage(), e);
    }
  }

  void call(TypedCall call) {
    try {
      call.on(typed);
    } catch (IOException | ElasticsearchException e) {
      throw new ServerException(name + " failed: " + e.getMessage(), e);
    }
  }

  /** Puts exactly these cluster settings in force, restoring those of the last call. */
  public void useSettings(Map<String, JsonNode> settings) {
    if (settings.equals(settingsInForce)) {
      return;
    }
    ObjectNode body = JSON.createObjectNode();
    ObjectNode changes = body.putObject("persistent");
    settingsInForce.keySet().forEach(changes::putNull);
    changes.setAll(settings);
    send("PUT", "/_cluster/settings", body);
    settingsInForce = settings;
  }

  boolean isReady(int nodes) {
    try {
      get("/_cluster/health?timeout=1s&wait_for_status=green&wait_for_nodes=" + nodes);
      return true;
    } catch (ServerException notYet) {
      return false;
    }
  }

  private static JsonNode read(Response response) throws IOException {
    return JSON.readTree(response.getEntity().getContent());
  }

  @Override
  public void close() {
    try {
      rest.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
