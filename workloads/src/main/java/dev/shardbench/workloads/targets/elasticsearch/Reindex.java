package dev.shardbench.workloads.targets.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.workloads.cluster.Cluster;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.ServerError;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Progress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Has a cluster fill an index of ours with a sliced {@code _reindex}, and waits for its task.
 *
 * @param throttle in documents a second; 0 for none
 */
record Reindex(Cluster cluster, int throttle, Progress progress, IndexPlan plan, String index) {
  private static final int BATCH = 1000;
  private static final long MIN_POLL_NANOS = Duration.ofMillis(20).toNanos();
  private static final long MAX_POLL_NANOS = Duration.ofSeconds(2).toNanos();
  private static final long REPORT_EVERY_NANOS = Duration.ofSeconds(10).toNanos();
  private static final Duration POLL_TIMEOUT = Duration.ofMinutes(2);
  private static final String NEW_ID = "ctx._id = null;";

  /** Reads the field as {@link SourceField} does: through lists, objects and dotted keys. */
  private static final String ROUTE =
      """
      void collect(def node, String path, List found) {
        if (node instanceof List) {
          for (def item : node) { collect(item, path, found); }
        } else if (node instanceof Map) {
          for (String key : node.keySet()) {
            if (path == key) { collect(node[key], '', found); }
            else if (path.startsWith(key + '.')) { collect(node[key], path.substring(key.length() + 1), found); }
          }
        } else if (node != null && path == '') {
          found.add(node.toString());
        }
      }
      List found = [];
      collect(ctx._source, params.path, found);
      if (found.size() > 1) {
        throw new IllegalArgumentException("'" + params.path + "' has " + found.size() + " values in the document " + ctx._id + ", but a routing key is one");
      }
      ctx._routing = found.isEmpty() || found[0] == '' ? null : found[0];
      """;

  /**
   * Refuses a server that cannot copy, and a login that could not stop it. Neither call changes
   * anything.
   */
  static void requireAvailable(ClusterClient client) {
    ClusterClient.Reply empty = client.attempt("POST", "/_reindex", "{}".getBytes(UTF_8));
    if (empty.status() == 405 || ServerError.in(empty.body()).contains("no handler found")) {
      throw new ServerException(
          client.name()
              + " has no reindex module, so it cannot make a 'copy_of'. Give the data as a 'file'");
    }
    ClusterClient.Reply cancel =
        client.attempt("POST", "/_tasks/_cancel?actions=shardbench:none", new byte[0]);
    if (cancel.status() == 403) {
      throw new ServerException(
          client.name()
              + " does not let this login cancel a task, so a copy could not be stopped: "
              + client.explain(cancel.body()));
    }
  }

  /** Takes the documents that the query finds, or all, and returns how many. */
  long fromSource(ExistingIndex source, @Nullable JsonNode query, boolean newIds, long about) {
    ObjectNode body = body(source.parts(), about);
    if (query != null) {
      body.withObjectProperty("source").set("query", query);
    }
    if (newIds) {
      body.putObject("script").put("source", NEW_ID);
    }
    return run(body, source.name(), about);
  }

  /** Takes all the documents of another index of ours, and routes them as planned. */
  void from(String held, long documents) {
    ObjectNode body = body(List.of(held), documents);
    String field = plan.routeBy();
    String script = (field == null ? "" : ROUTE) + (plan.data().autoIds() ? NEW_ID : "");
    if (!script.isEmpty()) {
      body.putObject("script").put("source", script);
    }
    if (field != null) {
      body.withObject("/script/params")
          .put("path", Mapping.of(plan.data().mapping()).sourcePath(field));
    }
    long unused = run(body, plan.name(), documents);
  }

  private ObjectNode body(List<String> source, long documents) {
    ObjectNode body = JsonNodeFactory.instance.objectNode();
    // The throttle pauses only between batches, and each slice has a batch under way.
    long batch =
        Math.min(perSegment(documents), throttle == 0 ? BATCH : Math.min(BATCH, 1 + throttle / 10));
    source.forEach(body.putObject("source").put("size", batch).putArray("index")::add);
    body.putObject("dest").put("index", index);
    return body;
  }

  private long perSegment(long documents) {
    return Math.max(1, documents / requireNonNullElse(plan.segments(), 1));
  }

  private long run(JsonNode body, String name, long expected) {
    ClusterClient client = cluster.client();
    String copying = "Copying " + name + " to " + index;
    progress.step(String.format(Locale.ROOT, "%s: %,d documents", copying, expected));
    String task = client.changes().startReindex(index, throttle, body);
    long start = System.nanoTime();
    long reportedAt = start;
    long checkedAt = start;
    long segments = 0;
    while (true) {
      client.changes().requireOpen();
      JsonNode state =
          Gateway.retrying(
              () ->
                  client.accepted(
                      client.attempt("GET", "/_tasks/" + task, new byte[0], POLL_TIMEOUT)));
      JsonNode status = state.has("response") ? state.path("response") : state.at("/task/status");
      refuseFailure(state, status, name);
      if (state.path("completed").asBoolean()) {
        client.changes().reindexEnded(index);
        return status.path("total").asLong();
      }
      long copied = copied();
      if (copied / perSegment(expected) > segments) {
        segments = copied / perSegment(expected);
        new ClusterIndex(client, index).refresh();
      }
      long now = System.nanoTime();
      if (now - checkedAt >= MAX_POLL_NANOS) {
        checkedAt = now;
        ClusterDisk.requireRoomLeft(cluster, index);
      }
      if (now - reportedAt >= REPORT_EVERY_NANOS) {
        reportedAt = now;
        progress.step(copying + ": " + soFar(copied, expected, (now - start) / 1e9));
      }
      LockSupport.parkNanos(Math.max(MIN_POLL_NANOS, Math.min(MAX_POLL_NANOS, (now - start) / 50)));
    }
  }

  /** A sliced task counts a slice only once that has ended, so the index is asked. */
  private long copied() {
    return cluster
        .client()
        .get("/" + index + "/_stats/indexing")
        .at("/_all/primaries/indexing/index_total")
        .asLong();
  }

  private static String soFar(long copied, long expected, double seconds) {
    String text = String.format(Locale.ROOT, "%,d of %,d documents", copied, expected);
    if (copied == 0 || copied >= expected) {
      return text;
    }
    long left = Math.round(seconds * (expected - copied) / copied);
    return text + ", about " + (left < 120 ? left + " s" : left / 60 + " minutes") + " left";
  }

  private void refuseFailure(JsonNode state, JsonNode status, String name) {
    JsonNode failure = status.at("/failures/0");
    String cause;
    // A cancel is checked before the error, since it also fails any search that is running.
    if (status.has("canceled") || state.at("/task/cancelled").asBoolean()) {
      cause = "its task was cancelled on the cluster";
    } else if (state.has("error")) {
      cause = ServerError.in(state);
    } else if (!failure.isMissingNode()) {
      // A rejected document has a cause, and a failed search a reason.
      JsonNode error = failure.has("cause") ? failure.path("cause") : failure.path("reason");
      String document =
          failure.has("id") ? "the document " + failure.path("id").asText() + ": " : "";
      cause = document + ServerError.in(JsonNodeFactory.instance.objectNode().set("error", error));
    } else if (status.path("timed_out").asBoolean()) {
      cause = "its search timed out";
    } else if (status.path("updated").asLong() > 0) {
      cause =
          "its documents repeat an _id, so one would overwrite another. Give each index an entry, or set 'ids: auto'";
    } else {
      return;
    }
    throw new ServerException(cluster.client().name() + " could not copy " + name + ": " + cause);
  }
}
