package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.elasticsearch._types.ElasticsearchException;
import co.elastic.clients.json.jackson.JacksonJsonpMapper;
import co.elastic.clients.transport.rest_client.RestClientTransport;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequestInterceptor;
import org.apache.http.HttpResponseInterceptor;
import org.apache.http.client.config.RequestConfig;
import org.elasticsearch.client.RestClient;
import org.elasticsearch.client.RestClientBuilder;

/** The untimed calls to a cluster, on one code path for every product and version. */
public final class ClusterClient implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Duration LONGEST_CALL = Duration.ofHours(6);
  private static final Duration FIRST_CALL = Duration.ofSeconds(30);
  private static final byte[] NOTHING = new byte[0];

  /** A call through the typed client. */
  public interface TypedCall {
    void on(ElasticsearchClient client) throws IOException;
  }

  /** {@code body} is a missing node if it was not JSON. */
  public record Reply(int status, JsonNode body) {}

  private final String name;
  private final URI address;
  private final Login login;
  private final boolean fromZip;
  private final SSLContext tls;
  private final RestClient rest;
  private final ElasticsearchClient typed;
  private final ClusterUndoLog changes = new ClusterUndoLog(this);

  /** {@code fromZip} says that the server lacks most modules, which explains some errors. */
  ClusterClient(String name, URI address, Login login, boolean fromZip) {
    this.name = name;
    this.address = address;
    this.login = login;
    this.fromZip = fromZip;
    tls = login.tls();
    // Older servers know neither the versioned media types nor the product header.
    HttpRequestInterceptor headers =
        (request, context) -> {
          request.setHeader("Accept", "application/json");
          request.setHeader("Content-Type", "application/json");
          login.authorization().ifPresent(value -> request.setHeader("Authorization", value));
        };
    HttpResponseInterceptor product =
        (response, context) -> response.setHeader("X-Elastic-Product", "Elasticsearch");
    RestClientBuilder builder =
        RestClient.builder(new HttpHost(address.getHost(), address.getPort(), address.getScheme()))
            .setRequestConfigCallback(config -> limits(LONGEST_CALL))
            .setHttpClientConfigCallback(
                http ->
                    http.setSSLContext(tls)
                        .addInterceptorLast(headers)
                        .addInterceptorLast(product));
    if (!address.getRawPath().isEmpty()) {
      builder.setPathPrefix(address.getRawPath());
    }
    rest = builder.build();
    typed = new ElasticsearchClient(new RestClientTransport(rest, new JacksonJsonpMapper(JSON)));
  }

  /** A redirect is not followed, since the login would go along to wherever it leads. */
  private static RequestConfig.Builder limits(Duration patience) {
    return RequestConfig.custom()
        .setConnectTimeout(HttpConnection.CONNECT_MILLIS)
        .setSocketTimeout((int) patience.toMillis())
        .setRedirectsEnabled(false)
        .setAuthenticationEnabled(false);
  }

  public String name() {
    return name;
  }

  URI address() {
    return address;
  }

  public Login login() {
    return login;
  }

  public ClusterUndoLog changes() {
    return changes;
  }

  /** Opens a connection for timed calls. */
  public HttpConnection connect() throws IOException {
    changes.requireOpen();
    return new HttpConnection(address, login, tls);
  }

  public JsonNode get(String path) {
    return send("GET", path, NOTHING);
  }

  public JsonNode send(String method, String path, JsonNode body) {
    return send(method, path, body.toString().getBytes(UTF_8));
  }

  /** Sends bytes as they are. Any reply but a success is a {@link ServerException}. */
  public JsonNode send(String method, String path, byte[] body) {
    return accepted(attempt(method, path, body));
  }

  public Reply attempt(String method, String path, byte[] body) {
    return attempt(method, path, body, LONGEST_CALL);
  }

  /** Uses a connection of its own, and fails only if there is no reply. */
  public Reply attempt(String method, String path, byte[] body, Duration timeout) {
    try (HttpConnection connection = new HttpConnection(address, login, tls)) {
      HttpConnection.Reply reply = connection.send(method, path, body, timeout);
      try {
        return new Reply(reply.status(), JSON.readTree(reply.body()));
      } catch (JsonProcessingException notJson) {
        return new Reply(reply.status(), MissingNode.getInstance());
      }
    } catch (IOException e) {
      throw new ServerException(name + unreachable(e), e);
    }
  }

  private static String unreachable(IOException failure) {
    boolean overTls = false;
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      overTls |= cause instanceof SSLException;
      root = cause;
    }
    return overTls
        ? " has no certificate that can be verified: "
            + root.getMessage()
            + ". Check 'url' and 'ca_certificate'"
        : " does not answer: " + failure.getMessage();
  }

  public JsonNode accepted(Reply reply) {
    if (reply.body().isMissingNode()) {
      throw new ServerException(
          name + " answers HTTP " + reply.status() + " with no JSON. Check 'url' and the login");
    }
    if (reply.status() / 100 != 2) {
      String verb = reply.status() == 401 ? " refuses the login: " : " says: ";
      throw new ServerException(name + verb + explain(reply.body()));
    }
    return reply.body();
  }

  /** Words the error in a reply, or in an item of a bulk reply. */
  public String explain(JsonNode reply) {
    String error = ServerError.in(reply);
    return fromZip ? ServerError.withModuleHint(error) : error;
  }

  public void call(TypedCall call) {
    try {
      call.on(typed);
    } catch (IOException | ElasticsearchException e) {
      throw new ServerException(name + " failed: " + e.getMessage(), e);
    }
  }

  /** Puts exactly these cluster settings in force, restoring those of the last call. */
  public void useSettings(Map<String, JsonNode> settings) {
    changes.useSettings(settings);
  }

  /** Each node's version, or none if the cluster does not tell this user. */
  List<String> nodeVersions() {
    Reply reply = attempt("GET", "/_nodes?filter_path=error,nodes.*.version", NOTHING, FIRST_CALL);
    return reply.status() == 403 ? List.of() : accepted(reply).findValuesAsText("version");
  }

  boolean isReady(int nodes) {
    try {
      String path = "/_cluster/health?timeout=1s&wait_for_status=green&wait_for_nodes=" + nodes;
      return attempt("GET", path, NOTHING, FIRST_CALL).status() == 200;
    } catch (ServerException notYet) {
      return false;
    }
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
