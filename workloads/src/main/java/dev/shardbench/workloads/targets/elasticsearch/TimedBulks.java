package dev.shardbench.workloads.targets.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.ClusterConnection;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.ResponseTree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Sends prepared bulks to one index, from any number of threads, over kept-alive connections.
 * Nothing is sent again, since a wait before a retry would be timed as indexing.
 */
final class TimedBulks implements AutoCloseable {
  private static final String ENDPOINT =
      "/_bulk?filter_path=error,errors,items.*.status,items.*.error";
  private static final byte[] ALL_TAKEN = "{\"errors\":false".getBytes(UTF_8);
  private static final Pattern DISK_FULL =
      Pattern.compile(
          "No space left on device|Disk quota exceeded|flood.stage|read.only.allow.delete");

  private final ClusterClient client;
  private final String index;
  private final PreparedBulks bulks;
  private final Duration timeout;
  private final Queue<ClusterConnection> idle = new ConcurrentLinkedQueue<>();

  /** Opens so many connections now, and more when all are busy. */
  TimedBulks(
      ClusterClient client, String index, PreparedBulks bulks, Duration timeout, int connections) {
    this.client = client;
    this.index = index;
    this.bulks = bulks;
    this.timeout = timeout;
    Stream.generate(this::connect).limit(connections).forEach(idle::add);
  }

  private ClusterConnection connect() {
    try {
      return client.connect();
    } catch (IOException e) {
      throw CallException.unreachable("cannot connect", e);
    }
  }

  /** The calls that follow the bulks, over one of their connections. */
  ClusterIndex.Connection upkeep(Duration limit) {
    return (method, path) ->
        Gateway.retrying(
            () ->
                client.accepted(client.attempt(idle.element(), method, path, new byte[0], limit)));
  }

  /**
   * Returns its nanoseconds. Throws a {@link CallException} unless the server takes every document.
   */
  long send(int bulk, boolean untilVisible) {
    ClusterConnection connection = Objects.requireNonNullElseGet(idle.poll(), this::connect);
    try {
      HttpConnection.Reply reply =
          client.changes().write(() -> exchange(connection, bulk, untilVisible));
      byte[] body = reply.body();
      if (reply.status() != 200
          || !Arrays.equals(
              body, 0, Math.min(body.length, ALL_TAKEN.length), ALL_TAKEN, 0, ALL_TAKEN.length)) {
        check(reply, bulk);
      }
      return reply.nanos();
    } finally {
      idle.add(connection);
    }
  }

  private HttpConnection.Reply exchange(
      ClusterConnection connection, int bulk, boolean untilVisible) {
    try {
      String path = "/" + index + ENDPOINT + (untilVisible ? "&refresh=wait_for" : "");
      return connection.send("POST", path, bulks.read(bulk), timeout);
    } catch (SocketTimeoutException e) {
      throw CallException.timedOut(timeout.toMillis());
    } catch (IOException e) {
      throw CallException.unreachable("the connection failed during a bulk", e);
    }
  }

  private void check(HttpConnection.Reply reply, int bulk) {
    JsonNode body;
    try {
      body = ResponseTree.parse(reply.body());
    } catch (CallException proxysPage) {
      throw rejection("a whole bulk", reply.status(), "the reply is not JSON");
    }
    if (reply.status() != 200) {
      throw rejection("a whole bulk", reply.status(), client.explain(body));
    }
    List<JsonNode> items = body.path("items").valueStream().flatMap(JsonNode::valueStream).toList();
    int[] failed =
        IntStream.range(0, items.size()).filter(i -> items.get(i).has("error")).toArray();
    if (failed.length > 0) {
      JsonNode first = items.get(failed[0]);
      throw rejection(
          String.format(
              Locale.ROOT,
              "%,d of a bulk's %,d documents, the first at %s,",
              failed.length,
              items.size(),
              bulks.place(bulk, failed[0])),
          first.path("status").asInt(),
          client.explain(first));
    }
  }

  /** The server's reason may quote a document, so the summary lacks it. */
  private static CallException rejection(String what, int status, String reason) {
    Problem.Kind kind = Problem.Kind.FAILED;
    String advice = "";
    if (DISK_FULL.matcher(reason).find()) {
      advice = ". Its disk is full: make room, or write fewer documents";
    } else if (status == 429) {
      kind = Problem.Kind.OVERLOADED;
      advice =
          ". It could not keep up: send less at a time, with a lower 'clients', 'bulk_size' or 'rate'";
    } else if (status == 413) {
      advice = ". Lower 'bulk_size'";
    }
    String rejected = "the server rejected " + what + " with HTTP " + status;
    return new CallException(
        new Problem(kind, rejected + " (" + reason + ")" + advice, rejected + advice));
  }

  @Override
  public void close() {
    for (ClusterConnection connection : idle) {
      try {
        connection.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
