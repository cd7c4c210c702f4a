package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.workloads.provision.ServerException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * Makes our changes to a cluster, and remembers exactly those so that they can be undone. Undoing
 * may start on another thread at any time. It waits for the writes in flight and bars later ones,
 * since a bulk that arrived after its index was deleted would create it again.
 */
public final class ClusterUndoLog {
  private static final Duration PATIENCE = Duration.ofSeconds(20);
  private static final Duration UNDO_TIMEOUT = Duration.ofSeconds(10);
  private static final int UNDO_ATTEMPTS = 4;
  private static final byte[] NOTHING = new byte[0];

  /** A cluster setting before we changed it: its scope, and its value or a null node. */
  private record Original(String scope, JsonNode value) {}

  private final ClusterClient client;
  private final ReadWriteLock writing = new ReentrantReadWriteLock();
  private final Set<String> created = ConcurrentHashMap.newKeySet();
  private final Map<String, Original> originals = new ConcurrentHashMap<>();
  private Map<String, JsonNode> inForce = Map.of();
  private volatile boolean undone;

  ClusterUndoLog(ClusterClient client) {
    this.client = client;
  }

  public void createIndex(String index, JsonNode definition) {
    write(
        () -> {
          // Noted first: the index may come to be although the reply is lost.
          created.add(index);
          ClusterClient.Reply reply =
              client.attempt(
                  "PUT",
                  "/" + index + "?wait_for_active_shards=all",
                  definition.toString().getBytes(UTF_8));
          if (reply.status() / 100 == 4) {
            created.remove(index);
          }
          if (!client.accepted(reply).path("shards_acknowledged").asBoolean()) {
            throw new ServerException(
                client.name()
                    + " did not start every shard of "
                    + index
                    + ". Has it a node for each replica?");
          }
          return reply;
        });
  }

  public ClusterClient.Reply bulk(String index, byte[] lines) {
    String path = "/" + index + "/_bulk?filter_path=error,items.*.status,items.*.error";
    return write(() -> client.attempt("POST", path, lines));
  }

  /** Puts exactly these settings in force, and those of earlier calls back as they were. */
  synchronized void useSettings(Map<String, JsonNode> settings) {
    if (!settings.equals(inForce)) {
      write(() -> putSettings(settings));
      inForce = settings;
    }
  }

  private JsonNode putSettings(Map<String, JsonNode> settings) {
    if (!originals.keySet().containsAll(settings.keySet())) {
      JsonNode current = client.get("/_cluster/settings?flat_settings=true");
      settings.keySet().forEach(key -> originals.putIfAbsent(key, original(current, key)));
    }
    ClusterClient.Reply reply =
        client.attempt("PUT", "/_cluster/settings", body(settings).toString().getBytes(UTF_8));
    // Settings that were refused, or that are back as they were, need no restoring.
    if (reply.status() / 100 == 4) {
      originals.keySet().retainAll(inForce.keySet());
    } else if (reply.status() == 200) {
      originals.keySet().retainAll(settings.keySet());
    }
    return client.accepted(reply);
  }

  /** A transient value hides a persistent one, so it is the one to change. */
  private static Original original(JsonNode current, String key) {
    String scope = current.path("transient").has(key) ? "transient" : "persistent";
    return new Original(
        scope, Objects.requireNonNullElse(current.path(scope).get(key), NullNode.instance));
  }

  private JsonNode body(Map<String, JsonNode> settings) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    originals.forEach(
        (key, original) ->
            body.withObjectProperty(original.scope())
                .set(key, settings.getOrDefault(key, original.value())));
    return body;
  }

  /** Returns the changes that could not be undone. */
  List<Leftover> undo() {
    undone = true;
    boolean quiet = writesEnd();
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    List<Leftover> left = new ArrayList<>();
    String cluster = client.address().toString();
    if (!originals.isEmpty()) {
      String body = body(Map.of()).toString();
      String what = "the cluster settings " + String.join(", ", new TreeSet<>(originals.keySet()));
      retry("PUT", "/_cluster/settings", body.getBytes(UTF_8), deadline)
          .ifPresent(
              cause ->
                  left.add(new Leftover(cluster, what, "PUT /_cluster/settings " + body, cause)));
    }
    for (String index : new TreeSet<>(created)) {
      retry("DELETE", "/" + index + "?ignore_unavailable=true", NOTHING, deadline)
          .or(
              () ->
                  quiet
                      ? Optional.empty()
                      : Optional.of("a write is still in flight, and may create it again"))
          .ifPresent(
              cause ->
                  left.add(new Leftover(cluster, "the index " + index, "DELETE /" + index, cause)));
    }
    return left;
  }

  void requireOpen() {
    if (undone) {
      throw new ServerException("the run is stopping");
    }
  }

  /**
   * Each attempt has a connection of its own. After the deadline there is only one, and a short
   * one. Returns why the last failed.
   */
  private Optional<String> retry(String method, String path, byte[] body, long deadline) {
    for (int attempt = 1; ; attempt++) {
      boolean late = System.nanoTime() > deadline;
      int status = 0;
      try {
        ClusterClient.Reply reply =
            client.attempt(method, path, body, late ? Duration.ofSeconds(2) : UNDO_TIMEOUT);
        status = reply.status();
        client.accepted(reply);
        return Optional.empty();
      } catch (ServerException e) {
        if (late
            || attempt == UNDO_ATTEMPTS
            || (status / 100 == 4 && status != 408 && status != 429)) {
          return Optional.of(String.valueOf(e.getMessage()));
        }
      }
      LockSupport.parkNanos(Duration.ofMillis(250L << attempt).toNanos());
    }
  }

  private boolean writesEnd() {
    try {
      boolean ended = writing.writeLock().tryLock(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      if (ended) {
        writing.writeLock().unlock();
      }
      return ended;
    } catch (InterruptedException e) {
      return false;
    }
  }

  private <T> T write(Supplier<T> call) {
    writing.readLock().lock();
    try {
      requireOpen();
      return call.get();
    } finally {
      writing.readLock().unlock();
    }
  }
}
