package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.ClusterConnection;
import dev.shardbench.workloads.http.HttpConnection;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;

/** Calls that one cluster answers without reaching a shard. After one fails, no more are made. */
final class EmptyCalls {
  static final int MAX_TIMED = 2000;

  private volatile boolean failed;
  private OptionalDouble median = OptionalDouble.empty();

  /** Returns its nanoseconds. */
  long make(ClusterConnection connection) {
    try {
      if (!failed) {
        HttpConnection.Reply reply =
            connection.send("GET", "/_cat", new byte[0], Duration.ofSeconds(5));
        // A login that may not list the endpoints is told so by the server itself, with no more
        // work.
        failed = reply.status() != 200 && reply.status() != 403;
        return reply.nanos();
      }
    } catch (IOException e) {
      failed = true;
    }
    return 0;
  }

  /** It is measured once. A cluster far away gets fewer calls. */
  OptionalDouble median(ClusterClient client) {
    if (median.isEmpty() && !failed) {
      List<Long> nanos = new ArrayList<>();
      try (ClusterConnection connection = client.connect()) {
        long end = System.nanoTime() + Duration.ofSeconds(2).toNanos();
        while (nanos.size() < 5 || (nanos.size() < MAX_TIMED && System.nanoTime() < end)) {
          nanos.add(make(connection));
        }
        Collections.sort(nanos);
        median = failed ? median : OptionalDouble.of(nanos.get(nanos.size() / 2).doubleValue());
      } catch (IOException e) {
        failed = true;
      }
    }
    return median;
  }
}
