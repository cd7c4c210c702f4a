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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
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
  private static final Duration NODE_TIMEOUT = Duration.ofSeconds(5);
  private static final byte[] NO_BODY = new byte[0];

  /** A call through the typed client. */
  public interface TypedCall<T> {
    T on(ElasticsearchClient client) throws IOException;
  }

  /** {@code body} is a missing node if it was not JSON. */
  public record Reply(int status, JsonNode body) {}

  private final String name;
  private final NodeAddresses addresses;
  private final AtomicInteger turns = new AtomicInteger();
  private final AtomicReference<String> clusterId = new AtomicReference<>("");
  private final Login login;
  private final boolean fromZip;
  private final SSLContext tls;
  private final ClusterUndoLog changes = new ClusterUndoLog(this);
  private final Set<ClusterConnection> reading = Collections.newSetFromMap(new WeakHashMap<>());

  /** {@code fromZip} says that the server lacks most modules, which explains some errors. */
  ClusterClient(String name, List<URI> nodes, Login login, boolean fromZip) {
    this.name = name;
    addresses = new NodeAddresses(nodes, this::answers);
    this.login = login;
    this.fromZip = fromZip;
    tls = login.tls();
  }

  public String name() {
    return name;
  }

  /** The first. */
  URI address() {
    return addresses.all().get(0);
  }

  /** Of several addresses, those that do not answer now. */
  List<URI> silentAddresses() {
    return addresses.probeAll();
  }

  /** Throws if it is another cluster's, to which a bulk would add an index that nobody deletes. */
  private boolean answers(URI node) {
    try (HttpConnection connection = new HttpConnection(node, login, tls)) {
      HttpConnection.Reply reply =
          connection.send(
              "GET",
              "/_cluster/state/version?local=true&filter_path=cluster_uuid",
              NO_BODY,
              NODE_TIMEOUT);
      String id =
          reply.status() == 200 ? JSON.readTree(reply.body()).path("cluster_uuid").asText() : "";
      if (id.equals("_na_") || reply.status() >= 500) {
        return false;
      }
      if (!id.isEmpty()
          && !clusterId.updateAndGet(known -> known.isEmpty() ? id : known).equals(id)) {
        throw new ServerException(
            node + " belongs to another cluster than the other addresses of its 'url'");
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  private ClusterConnection newConnection(int turn) {
    return new ClusterConnection(addresses, node -> new HttpConnection(node, login, tls), turn);
  }

  public Login login() {
    return login;
  }

  public ClusterUndoLog changes() {
    return changes;
  }

  /** Opens a connection for timed calls. */
  public ClusterConnection connect() throws IOException {
    changes.requireOpen();
    ClusterConnection connection =
        newConnection(Math.floorMod(turns.getAndIncrement(), addresses.all().size()));
    connection.connect();
    return connection;
  }

  /** The same for calls that change nothing, and so can be cut off by {@link #abortReads}. */
  public ClusterConnection connectToRead() throws IOException {
    ClusterConnection connection = connect();
    synchronized (reading) {
      reading.add(connection);
    }
    return connection;
  }

  void abortReads() {
    synchronized (reading) {
      reading.forEach(ClusterConnection::abort);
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
    try (ClusterConnection connection = newConnection(0)) {
      return attempt(connection, method, path, body, timeout);
    } catch (IOException e) {
      throw new ServerException(name + unreachable(e), e);
    }
  }

  /** The same over a connection that stays open. */
  public Reply attempt(
      ClusterConnection connection, String method, String path, byte[] body, Duration timeout) {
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
    return reply.status() == 403
            || reply.status() == 410
            || (reply.status() == 404 && login.isForAwsServerless())
        ? MissingNode.getInstance()
        : accepted(reply).path("nodes");
  }

  /**
   * Whether all nodes have joined and our indices are green. System indices are left out, since one
   * with replicas stays yellow on a single node.
   */
  boolean isReady(int nodes) {
    // A pattern that matches no index is green as soon as the cluster state is recovered.
    return Stream.concat(Stream.of("shardbench-"), changes.createdIndices().stream())
            .allMatch(index -> isGreen(index, nodes, "&wait_for_no_relocating_shards=true"))
        && silentAddresses().isEmpty();
  }

  /**
   * Whether the indices whose names start so are green on exactly so many nodes, now or within a
   * second.
   */
  boolean isGreen(String prefix, int nodes, String conditions) {
    String green =
        "*?timeout=1s&master_timeout=1s&wait_for_status=green&wait_for_nodes=" + nodes + conditions;
    try {
      return attempt("GET", "/_cluster/health/" + prefix + green, NO_BODY, PROBE_TIMEOUT).status()
          == 200;
    } catch (ServerException notYet) {
      return false;
    }
  }
}
