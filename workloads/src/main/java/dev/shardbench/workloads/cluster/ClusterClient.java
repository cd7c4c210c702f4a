package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.util.ApiTypeHelper;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The untimed calls to a cluster, on one code path for every product and version. */
public final class ClusterClient {
  private static final ObjectMapper JSON = new ObjectMapper();
  public static final Duration DEFAULT_TIMEOUT = Duration.ofHours(6);
  private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(30);
  private static final byte[] NO_BODY = new byte[0];

  /** A call through the typed client. */
  public interface TypedCall<T> {
    T on(ElasticsearchClient client) throws IOException;
  }

  /** {@code body} is a missing node if it was not JSON. */
  public record Reply(int status, JsonNode body) {}

  private final String name;
  private final URI address;
  private final Login login;
  private final boolean fromZip;
  private final SSLContext tls;
  private final ClusterUndoLog changes = new ClusterUndoLog(this);
  private final Set<HttpConnection> reading = Collections.newSetFromMap(new WeakHashMap<>());

  /** {@code fromZip} says that the server lacks most modules, which explains some errors. */
  ClusterClient(String name, URI address, Login login, boolean fromZip) {
    this.name = name;
    this.address = address;
    this.login = login;
    this.fromZip = fromZip;
    tls = login.tls();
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
    HttpConnection connection = new HttpConnection(address, login, tls);
    connection.connect();
    return connection;
  }

  /** The same for calls that change nothing, and so can be cut off by {@link #abortReads}. */
  public HttpConnection connectToRead() throws IOException {
    HttpConnection connection = connect();
    synchronized (reading) {
      reading.add(connection);
    }
    return connection;
  }

  void abortReads() {
    synchronized (reading) {
      reading.forEach(HttpConnection::abort);
    }
  }

  public JsonNode get(String path) {
    return Gateway.retrying(() -> send("GET", path, NO_BODY));
  }

  public JsonNode send(String method, String path, JsonNode body) {
    return send(method, path, body.toString().getBytes(UTF_8));
  }

  /** Sends bytes as they are. Any reply but a success is a {@link ServerException}. */
  public JsonNode send(String method, String path, byte[] body) {
    return accepted(attempt(method, path, body));
  }

  public Reply attempt(String method, String path, byte[] body) {
    return attempt(method, path, body, DEFAULT_TIMEOUT);
  }

  /** Uses a connection of its own, and fails only if there is no reply. */
  public Reply attempt(String method, String path, byte[] body, Duration timeout) {
    try (HttpConnection connection = new HttpConnection(address, login, tls)) {
      return attempt(connection, method, path, body, timeout);
    } catch (IOException e) {
      throw new ServerException(name + unreachable(e), e);
    }
  }

  /** The same over a connection that stays open. */
  public Reply attempt(
      HttpConnection connection, String method, String path, byte[] body, Duration timeout) {
    try {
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
    return ExceptionUtils.indexOfType(failure, SSLException.class) >= 0
        ? " has no certificate that can be verified, or refuses ours: "
            + ExceptionUtils.getRootCause(failure).getMessage()
            + ". Check 'url', 'ca_certificate' and 'client_certificate'"
        : " does not answer: " + failure.getMessage();
  }

  /** The body of a successful reply. Any other reply is a {@link ServerException}. */
  public JsonNode accepted(Reply reply) {
    int status = reply.status();
    if (reply.body().isMissingNode()) {
      throw new ServerException(
          name + " answers HTTP " + status + " with no JSON. Check 'url' and the login", status);
    }
    if (status / 100 != 2) {
      String verb = status == 401 ? " refuses the login: " : " says: ";
      throw new ServerException(name + verb + explain(reply.body()), status);
    }
    return reply.body();
  }

  /** Describes the error in a reply, or in an item of a bulk reply. */
  public String explain(JsonNode reply) {
    String error = ServerError.in(reply);
    return fromZip ? ServerError.withModuleHint(error) : error;
  }

  /** Sent again if a gateway fails. */
  public <T> T call(TypedCall<T> call) {
    return Gateway.retrying(() -> call(DEFAULT_TIMEOUT, null, call));
  }

  /**
   * Uses a connection of its own. A {@code verbatimBody} is sent in place of the request's body.
   */
  public <T> T call(Duration timeout, @Nullable JsonNode verbatimBody, TypedCall<T> call) {
    // Products and versions differ in the members that their replies have.
    try (var lenient = ApiTypeHelper.DANGEROUS_disableRequiredPropertiesCheck(true)) {
      return call.on(new ClientTransport(this, timeout, verbatimBody).typedClient());
    } catch (IOException e) {
      throw new ServerException(name + " failed: " + e.getMessage(), e);
    }
  }

  /** Puts exactly these cluster settings in force, restoring those of the last call. */
  public void useSettings(Map<String, JsonNode> settings) {
    changes.useSettings(settings);
  }

  /** Each node by its id, or none if the cluster does not tell this user, or is serverless. */
  JsonNode nodes() {
    String path =
        "/_nodes?filter_path=error,nodes.*.version,nodes.*.process.id,nodes.*.jvm.version,nodes.*.jvm.start_time_in_millis,nodes.*.jvm.mem.heap_max_in_bytes";
    Reply reply = attempt("GET", path, NO_BODY, PROBE_TIMEOUT);
    return reply.status() == 403 || reply.status() == 410
        ? MissingNode.getInstance()
        : accepted(reply).path("nodes");
  }

  /**
   * Whether all nodes have joined and our indices are green. System indices are left out, since one
   * with replicas stays yellow on a single node.
   */
  boolean isReady(int nodes) {
    String green = "*?timeout=1s&wait_for_status=green&wait_for_nodes=" + nodes;
    try {
      // A pattern that matches no index is green as soon as the cluster state is recovered.
      return Stream.concat(Stream.of("shardbench-"), changes.createdIndices().stream())
          .map(index -> attempt("GET", "/_cluster/health/" + index + green, NO_BODY, PROBE_TIMEOUT))
          .allMatch(reply -> reply.status() == 200);
    } catch (ServerException notYet) {
      return false;
    }
  }
}
