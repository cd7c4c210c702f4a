package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Document;
import dev.shardbench.workloads.provision.ServerException;
import java.io.ByteArrayOutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Sends documents in bulks, several at a time, and counts those that the server rejects. Bulks go
 * as raw bytes: typed ones would spend on the client the processor time that the server needs.
 */
final class BulkSender implements AutoCloseable {
  private static final int BULK_BYTES = 4 << 20;

  private record Bulk(List<Document> documents, CompletableFuture<JsonNode> reply) {}

  private final ClusterClient client;
  private final String path;
  private final Dataset data;
  private final int inParallel;
  private final ExecutorService senders = Executors.newCachedThreadPool();
  private final Deque<Bulk> inFlight = new ArrayDeque<>();
  private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
  private final List<Document> documents = new ArrayList<>();
  private final Rejections rejections = new Rejections();
  private long count;

  BulkSender(ClusterClient client, String index, Dataset data) {
    this.client = client;
    this.path = "/" + index + "/_bulk?filter_path=items.*.status,items.*.error";
    this.data = data;
    // Where an id repeats, the later document must win, so bulks keep their order.
    this.inParallel = data.uniqueIds() ? Runtime.getRuntime().availableProcessors() : 1;
  }

  void index(Document document, @Nullable String routing) {
    action("index", document, routing);
    lines.writeBytes(document.source());
    lines.write('\n');
  }

  void delete(Document document, @Nullable String routing) {
    action("delete", document, routing);
  }

  long count() {
    return count;
  }

  /** Waits until the server has everything given so far. */
  void drain() {
    send();
    while (!inFlight.isEmpty()) {
      awaitOldest();
    }
  }

  void finish() {
    drain();
    rejections.report("the server", data);
  }

  private void action(String action, Document document, @Nullable String routing) {
    if (lines.size() >= BULK_BYTES) {
      send();
    }
    String route = routing == null ? "" : ",\"routing\":" + quote(routing);
    lines.writeBytes(
        ("{\"" + action + "\":{\"_id\":" + quote(document.id()) + route + "}}\n").getBytes(UTF_8));
    documents.add(document);
    count++;
  }

  private static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  private void send() {
    if (documents.isEmpty()) {
      return;
    }
    if (inFlight.size() >= inParallel) {
      awaitOldest();
    }
    byte[] body = lines.toByteArray();
    inFlight.add(
        new Bulk(
            List.copyOf(documents),
            CompletableFuture.supplyAsync(() -> client.send("POST", path, body), senders)));
    lines.reset();
    documents.clear();
  }

  private void awaitOldest() {
    Bulk bulk = inFlight.remove();
    JsonNode items;
    try {
      items = bulk.reply().join().path("items");
    } catch (CompletionException e) {
      throw e.getCause() instanceof ServerException cause ? cause : e;
    }
    for (int i = 0; i < items.size(); i++) {
      JsonNode item = items.get(i).elements().next();
      if (item.has("error")) {
        rejections.add(bulk.documents().get(i), ServerError.in(item));
      }
    }
  }

  @Override
  public void close() {
    senders.shutdownNow();
  }
}
