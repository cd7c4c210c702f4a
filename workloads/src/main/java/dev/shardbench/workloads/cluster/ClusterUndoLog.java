package dev.shardbench.workloads.cluster;

import static dev.shardbench.workloads.cluster.ClusterClient.DEFAULT_TIMEOUT;

import co.elastic.clients.elasticsearch._types.WaitForActiveShardOptions;
import co.elastic.clients.elasticsearch._types.WaitForActiveShards;
import co.elastic.clients.elasticsearch.cluster.GetClusterSettingsResponse;
import co.elastic.clients.elasticsearch.indices.CloneIndexRequest;
import co.elastic.clients.elasticsearch.indices.CreateIndexRequest;
import co.elastic.clients.json.JsonData;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.workloads.cluster.ClusterClient.TypedCall;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.provision.ServerException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes our changes to a cluster, and remembers exactly those so that they can be undone. Undoing
 * may start on another thread at any time. It waits for the writes in flight and rejects later
 * ones, since a bulk that arrived after its index was deleted would create it again.
 */
public final class ClusterUndoLog {
  private static final Duration CLEANUP_TIMEOUT = Duration.ofSeconds(20);
  private static final Duration ATTEMPT_TIMEOUT = Duration.ofSeconds(10);
  private static final int MAX_ATTEMPTS = 4;
  private static final TypedCall<?> PUT_SETTINGS = c -> c.cluster().putSettings();

  private static final WaitForActiveShards ALL_SHARDS =
      WaitForActiveShards.of(shards -> shards.option(WaitForActiveShardOptions.All));

  /** A cluster setting before we changed it: its scope, and its value or a null node. */
  private record Original(String scope, JsonNode value) {}

  private final ClusterClient client;
  private final ReindexTasks tasks;
  private final ReadWriteLock writing = new ReentrantReadWriteLock();
  private final Set<String> created = ConcurrentHashMap.newKeySet();
  private final Map<String, Original> originals = new ConcurrentHashMap<>();
  private Map<String, JsonNode> inForce = Map.of();
  private volatile boolean undone;
  private final Set<String> announced = ConcurrentHashMap.newKeySet();
  private Consumer<String> listener = line -> {};

  ClusterUndoLog(ClusterClient client) {
    this.client = client;
    tasks = new ReindexTasks(client);
  }

  /**
   * It hears of each change, with the call that undoes it, before that is first made. A run that is
   * killed can undo nothing.
   */
  public void announceTo(Consumer<String> lines) {
    listener = lines;
  }

  private void announce(String change, String removal) {
    if (announced.add(removal)) {
      String advice = "If this run is killed, undo that with: " + removal;
      listener.accept(change + " on " + client.address() + ". " + advice);
    }
  }

  public void createIndex(String index, JsonNode definition) {
    CreateIndexRequest request =
        CreateIndexRequest.of(r -> r.index(index).waitForActiveShards(ALL_SHARDS));
    add(index, definition, c -> c.indices().create(request).shardsAcknowledged());
  }

  public void cloneIndex(String source, String index, JsonNode definition) {
    CloneIndexRequest request =
        CloneIndexRequest.of(r -> r.index(source).target(index).waitForActiveShards(ALL_SHARDS));
    add(index, definition, c -> c.indices().clone(request).shardsAcknowledged());
  }

  private void add(String index, JsonNode definition, TypedCall<Boolean> call) {
    if (!write(() -> create(index, definition, call))) {
      String failure = client.name() + " did not start every shard of " + index;
      throw new ServerException(failure + ". Has it a node for each replica?");
    }
  }

  /** Returns whether its shards have started, as far as is known. */
  private boolean create(String index, JsonNode definition, TypedCall<Boolean> call) {
    announce("Creating the index " + index, "DELETE /" + index);
    // Recorded first: the index may be created although the reply is lost.
    created.add(index);

    for (int attempt = 1; ; attempt++) {
      try {
        return client.call(DEFAULT_TIMEOUT, definition, call);
      } catch (ServerException e) {
        if (attempt > 1 && String.valueOf(e.getMessage()).contains("already exists")) {
          return true;
        }
        if (attempt == 1 && e.status() / 100 == 4) {
          created.remove(index);
        }
        if (!Gateway.awaitRetry(e.status(), attempt)) {
          throw e;
        }
      }
    }
  }

  /** Deletes an index that this run created, and no other. */
  public void deleteIndex(String index) {
    if (!created.contains(index)) {
      throw new IllegalArgumentException("this run did not create " + index);
    }
    write(() -> client.call(deletion(index)));
    created.remove(index);
  }

  /**
   * Deletes the index of a round that failed, if it was created and that can be done now. It is
   * deleted again at the end, since a bulk that timed out may still create it.
   */
  public void abandonIndex(String index) {
    if (created.contains(index) && !undone) {
      retry(deletion(index), null, System.nanoTime());
    }
  }

  private static TypedCall<?> deletion(String index) {
    return c -> c.indices().delete(r -> r.index(index).ignoreUnavailable(true));
  }

  Set<String> createdIndices() {
    return new TreeSet<>(created);
  }

  public ClusterClient.Reply bulk(String index, byte[] lines) {
    String path = "/" + index + "/_bulk?filter_path=error,items.*.status,items.*.error";
    return write(() -> client.attempt("POST", path, lines));
  }

  /**
   * Starts a task that fills an index of ours, and returns its id.
   *
   * @param throttle in documents a second; 0 for none
   */
  public String startReindex(String index, int throttle, JsonNode body) {
    String id = write(() -> tasks.start(index, throttle, body));
    announce("Started the task " + id, tasks.removal(index));
    return id;
  }

  public void reindexEnded(String index) {
    tasks.forget(index, ATTEMPT_TIMEOUT);
  }

  /** Puts exactly these settings in force, and those of earlier calls back as they were. */
  synchronized void useSettings(Map<String, JsonNode> settings) {
    if (!settings.equals(inForce)) {
      write(() -> changeSettings(settings));
      inForce = settings;
    }
  }

  /** Settings that were refused, or that are back as they were, need no restoring. */
  private boolean changeSettings(Map<String, JsonNode> settings) {
    if (!originals.keySet().containsAll(settings.keySet())) {
      GetClusterSettingsResponse current =
          client.call(c -> c.cluster().getSettings(r -> r.flatSettings(true)));
      settings.keySet().forEach(key -> originals.putIfAbsent(key, original(current, key)));
      announce("Changing " + changedSettings(), restoringCall());
    }
    try {
      Gateway.retrying(() -> client.call(DEFAULT_TIMEOUT, body(settings), PUT_SETTINGS));
      return originals.keySet().retainAll(settings.keySet());
    } catch (ServerException e) {
      if (e.status() / 100 == 4) {
        originals.keySet().retainAll(inForce.keySet());
      }
      throw e;
    }
  }

  /** A transient value hides a persistent one, so it is the one to change. */
  private static Original original(GetClusterSettingsResponse current, String key) {
    boolean isTransient = current.transient_().containsKey(key);
    JsonData value = (isTransient ? current.transient_() : current.persistent()).get(key);
    return new Original(
        isTransient ? "transient" : "persistent",
        value == null ? NullNode.instance : value.to(JsonNode.class));
  }

  private JsonNode body(Map<String, JsonNode> settings) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    originals.forEach(
        (key, original) ->
            body.withObjectProperty(original.scope())
                .set(key, settings.getOrDefault(key, original.value())));
    return body;
  }

  private String changedSettings() {
    return "the cluster settings " + String.join(", ", new TreeSet<>(originals.keySet()));
  }

  private String restoringCall() {
    return "PUT /_cluster/settings " + body(Map.of());
  }

  /** Returns the changes that could not be undone. */
  List<Leftover> undo() {
    undone = true;
    client.abortReads();
    Optional<String> pendingWrite =
        awaitWrites()
            ? Optional.empty()
            : Optional.of("a write is still in flight, and may create it again");
    long deadline = System.nanoTime() + CLEANUP_TIMEOUT.toNanos();
    List<Leftover> left = new ArrayList<>();
    String cluster = client.address().toString();
    if (!originals.isEmpty()) {
      retry(PUT_SETTINGS, body(Map.of()), deadline)
          .ifPresent(
              cause -> left.add(new Leftover(cluster, changedSettings(), restoringCall(), cause)));
    }
    Map<String, String> filling = new HashMap<>();
    for (String index : tasks.indices()) {
      String what = "the task that fills " + index;
      retry(timeout -> tasks.stop(index, timeout), deadline)
          .ifPresent(
              cause -> {
                left.add(new Leftover(cluster, what, tasks.removal(index), cause));
                filling.put(index, "its task may create it again");
              });
    }
    for (String index : createdIndices()) {
      String what = "the index " + index;
      retry(deletion(index), null, deadline)
          .or(() -> Optional.ofNullable(filling.get(index)))
          .or(() -> pendingWrite)
          .ifPresent(cause -> left.add(new Leftover(cluster, what, "DELETE /" + index, cause)));
    }
    return left;
  }

  /** Throws once the run is stopping. */
  public void requireOpen() {
    if (undone) {
      throw new ServerException("the run is stopping");
    }
  }

  /**
   * Returns why the last attempt failed, if all did. Each has a new connection. After the deadline,
   * a call gets one short attempt.
   */
  private Optional<String> retry(Consumer<Duration> callWithTimeout, long deadline) {
    for (int attempt = 1; ; attempt++) {
      boolean late = System.nanoTime() > deadline;
      try {
        callWithTimeout.accept(late ? Duration.ofSeconds(2) : ATTEMPT_TIMEOUT);
        return Optional.empty();
      } catch (ServerException e) {
        boolean permanent = e.status() / 100 == 4 && e.status() != 408 && e.status() != 429;
        if (late || permanent || attempt == MAX_ATTEMPTS) {
          return Optional.of(String.valueOf(e.getMessage()));
        }
      }
      LockSupport.parkNanos(Duration.ofMillis(250L << attempt).toNanos());
    }
  }

  private Optional<String> retry(TypedCall<?> call, @Nullable JsonNode body, long deadline) {
    return retry(timeout -> client.call(timeout, body, call), deadline);
  }

  private boolean awaitWrites() {
    try {
      boolean ended = writing.writeLock().tryLock(CLEANUP_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
      if (ended) {
        writing.writeLock().unlock();
      }
      return ended;
    } catch (InterruptedException e) {
      return false;
    }
  }

  /** Makes a call that must have ended before our indices are deleted. */
  public <T> T write(Supplier<T> call) {
    writing.readLock().lock();
    try {
      requireOpen();
      return call.get();
    } finally {
      writing.readLock().unlock();
    }
  }
}
