package dev.shardbench.workloads.cluster;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.provision.ServerException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** The {@code _reindex} tasks that fill our indices. They would create a deleted index again. */
final class ReindexTasks {
  static final String LIST = "/_tasks?actions=*reindex&detailed";

  private static final Duration POLL = Duration.ofMillis(100);

  private final ClusterClient client;

  /** By the index that it fills. The id is empty until the cluster has told it. */
  private final Map<String, String> ids = new ConcurrentHashMap<>();

  ReindexTasks(ClusterClient client) {
    this.client = client;
  }

  /** Never sent twice, which would start two tasks. */
  String start(String index, int throttle, JsonNode body) {
    // Recorded first: the task may start although the reply is lost.
    ids.put(index, "");
    String path =
        "/_reindex?slices=auto&wait_for_completion=false&requests_per_second="
            + (throttle == 0 ? -1 : throttle);
    String id = client.send("POST", path, body).path("task").asText();
    ids.put(index, id);
    return id;
  }

  Set<String> indices() {
    return new TreeSet<>(ids.keySet());
  }

  /** The call that stops it, as Kibana's console takes it. */
  String removal(String index) {
    String id = ids.getOrDefault(index, "");
    return id.isEmpty()
        ? "GET " + LIST + ", then POST /_tasks/ID/_cancel"
        : "POST /_tasks/" + id + "/_cancel";
  }

  /** Cancels the task and its slices, which are known by their index, and waits for their end. */
  void stop(String index, Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    for (List<String> running = running(index, timeout);
        !running.isEmpty();
        running = running(index, timeout)) {
      if (System.nanoTime() > deadline) {
        throw new ServerException(client.name() + " has not ended it");
      }
      // One that has just ended cannot be cancelled, so only the next list counts.
      running.forEach(id -> attempt("POST", "/_tasks/" + id + "/_cancel", timeout));
      LockSupport.parkNanos(POLL.toNanos());
    }
    forget(index, timeout);
  }

  private List<String> running(String index, Duration timeout) {
    return client
        .accepted(attempt("GET", LIST, timeout))
        .path("nodes")
        .valueStream()
        .flatMap(node -> node.path("tasks").propertyStream())
        .filter(task -> task.getValue().path("description").asText().contains("to [" + index + "]"))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** The cluster stores an ended task's result, which only some logins may delete. */
  void forget(String index, Duration timeout) {
    String id = ids.remove(index);
    if (id != null && !id.isEmpty()) {
      attempt("DELETE", "/.tasks/_doc/" + id, timeout);
    }
  }

  private ClusterClient.Reply attempt(String method, String path, Duration timeout) {
    return client.attempt(method, path, new byte[0], timeout);
  }
}
