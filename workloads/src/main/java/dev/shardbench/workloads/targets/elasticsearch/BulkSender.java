package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Rejections;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends documents in bulks, several at a time, and counts those that the server rejects. Bulks go
 * as raw bytes: typed ones would take processor time from a server on this machine.
 */
final class BulkSender implements AutoCloseable {
  private static final int BULK_BYTES = 4 << 20;

  private final ClusterClient client;
  private final String index;
  private final Dataset data;
  private final Function<Document, @Nullable String> router;
  private final int inParallel;
  private final ExecutorService senders = Executors.newCachedThreadPool();
  private final Deque<CompletableFuture<List<Bulk.Rejected>>> inFlight = new ArrayDeque<>();
  private final List<Bulk.Action> actions = new ArrayList<>();
  private final Rejections rejections = new Rejections();
  private final AtomicLong maxBytes = new AtomicLong(BULK_BYTES);
  private long bytes;
  private long count;

  BulkSender(ClusterClient client, String index, IndexPlan plan) {
    this.client = client;
    this.index = index;
    this.data = plan.data();
    this.router = plan.router();
    // Where an id repeats, the later document must win, so bulks keep their order.
    this.inParallel = data.uniqueIds() ? Runtime.getRuntime().availableProcessors() : 1;
  }

  void index(Document document) {
    add(Bulk.Action.of("index", document, data.autoIds(), router.apply(document)));
  }

  void delete(Document document) {
    add(Bulk.Action.of("delete", document, data.autoIds(), router.apply(document)));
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

  private void add(Bulk.Action action) {
    if (bytes >= maxBytes.get()) {
      send();
    }
    actions.add(action);
    bytes += action.line().length + action.document().source().length;
    count++;
  }

  private void send() {
    if (actions.isEmpty()) {
      return;
    }
    if (inFlight.size() >= inParallel) {
      awaitOldest();
    }
    Bulk bulk = new Bulk(List.copyOf(actions), !data.autoIds(), maxBytes);
    inFlight.add(CompletableFuture.supplyAsync(() -> bulk.send(client, index), senders));
    actions.clear();
    bytes = 0;
  }

  private void awaitOldest() {
    try {
      inFlight.remove().join().forEach(each -> rejections.add(each.document(), each.reason()));
    } catch (CompletionException e) {
      throw e.getCause() instanceof ServerException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    senders.shutdown();
  }
}
