package dev.shardbench.workloads.targets.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.http.Gateway;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One bulk request. What the server rejects with status 429 is retried with backoff, and one that
 * is too large goes in halves.
 *
 * @param repeatable whether it does no harm if it arrives twice, so that it is sent again when a
 *     gateway fails
 * @param maxBytes is lowered when a bulk is too large
 */
record Bulk(List<Action> actions, boolean repeatable, AtomicLong maxBytes) {
  private static final int TOO_LARGE = 413;
  private static final int TOO_MANY_REQUESTS = 429;
  private static final int MAX_ATTEMPTS = 12;
  private static final Duration FIRST_BACKOFF = Duration.ofMillis(100);
  private static final Duration MAX_BACKOFF = Duration.ofSeconds(15);

  /** What to do with a document: the line that says so, and its source unless it is deleted. */
  record Action(Document document, byte[] line, boolean withSource) {
    static Action of(String verb, Document document, boolean autoId, @Nullable String routing) {
      // A time series index makes the id from the document, and "index" would overwrite in silence.
      String sent = autoId ? "create" : verb;
      StringJoiner members = new StringJoiner(",", "{\"" + sent + "\":{", "}}\n");
      if (!autoId) {
        members.add("\"_id\":" + quote(document.id()));
      }
      if (routing != null) {
        members.add("\"routing\":" + quote(routing));
      }
      return new Action(document, members.toString().getBytes(UTF_8), !verb.equals("delete"));
    }

    private static String quote(String text) {
      return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
    }

    void writeTo(ByteArrayOutputStream lines) {
      lines.writeBytes(line);
      if (withSource) {
        lines.writeBytes(document.source());
        lines.write('\n');
      }
    }
  }

  record Rejected(Document document, String reason) {}

  /** Returns the documents that the server will not take. */
  List<Rejected> send(ClusterClient client, String index) {
    List<Rejected> rejected = new ArrayList<>();
    List<Action> pending = actions;
    for (int attempt = 1; ; attempt++) {
      byte[] bytes = bytes(pending);
      ClusterClient.Reply reply = client.changes().bulk(index, bytes);
      if (reply.status() == TOO_LARGE) {
        rejected.addAll(sendHalves(pending, bytes.length, client, index));
        return rejected;
      }
      if (repeatable && Gateway.awaitRetry(reply.status(), attempt)) {
        continue;
      }
      boolean mayRetry = attempt < MAX_ATTEMPTS;
      if (reply.status() != TOO_MANY_REQUESTS || !mayRetry) {
        JsonNode items = client.accepted(reply).path("items");
        List<Action> again = new ArrayList<>();
        Set<String> ids = new HashSet<>();
        for (int i = 0; i < pending.size(); i++) {
          Document document = pending.get(i).document();
          JsonNode item = items.path(i).elements().next();
          // A later document with the same id goes again too, so that it still wins.
          if (ids.contains(document.id())
              || (mayRetry && item.path("status").asInt() == TOO_MANY_REQUESTS)) {
            ids.add(document.id());
            again.add(pending.get(i));
          } else if (item.has("error")) {
            rejected.add(new Rejected(document, client.explain(item)));
          }
        }
        if (again.isEmpty()) {
          return rejected;
        }
        pending = again;
      }
      LockSupport.parkNanos(
          Math.min(MAX_BACKOFF.toNanos(), FIRST_BACKOFF.toNanos() << (attempt - 1)));
    }
  }

  private List<Rejected> sendHalves(
      List<Action> all, int bytes, ClusterClient client, String index) {
    if (all.size() == 1) {
      String reason = "HTTP 413: the document alone is larger than the server or a proxy takes";
      return List.of(new Rejected(all.get(0).document(), reason));
    }
    maxBytes.accumulateAndGet(bytes / 2, Math::min);
    return Stream.of(all.subList(0, all.size() / 2), all.subList(all.size() / 2, all.size()))
        .flatMap(half -> new Bulk(half, repeatable, maxBytes).send(client, index).stream())
        .toList();
  }

  private static byte[] bytes(List<Action> actions) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    actions.forEach(action -> action.writeTo(lines));
    return lines.toByteArray();
  }
}
