package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.reports.run.NodeEvent;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ServerChoices;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.targets.NodeEvents;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One block's events on a cluster that we started, and how a variant's indices recover from them.
 */
final class ClusterEvents implements NodeEvents {
  private static final long POLL_NANOS = Duration.ofMillis(100).toNanos();

  private final LocalCluster cluster;
  private final List<NodeEvent> planned;
  private final String prefix;
  private final int shards;
  private final List<NodeEvent> applied = new ArrayList<>();
  private final AtomicReference<@Nullable Long> greenMillis = new AtomicReference<>();
  private CompletableFuture<?> watching = CompletableFuture.completedFuture(null);
  private volatile boolean over;
  private boolean restored;

  /** The names of the variant's indices start with {@code prefix}. */
  ClusterEvents(LocalCluster cluster, List<NodeEvent> planned, String prefix) {
    this.cluster = cluster;
    this.planned = planned;
    this.prefix = prefix;
    shards =
        planned.stream()
            .mapToInt(NodeEvent::node)
            .distinct()
            .map(node -> cluster.shardsOn(node, prefix))
            .sum();
  }

  /** Reads the variant's {@code events}, or else those of {@code load}. */
  static List<NodeEvent> read(ConfigNode variant, ConfigNode root, ClusterSpec cluster) {
    ConfigNode list = root.get("load").get("events", variant);
    List<NodeEvent> events = new ArrayList<>();
    Set<Integer> down = new HashSet<>();
    for (ConfigNode entry :
        list.value().asText().equals("none") ? List.<ConfigNode>of() : list.items()) {
      if (!(cluster instanceof ServerSpec server)) {
        throw entry.mistake(
            "'events' are only for a cluster that Shardbench starts, and variant '"
                + variant.key()
                + "' has a 'url'");
      }
      ConfigNode action =
          entry.allowing("at", "stop", "kill", "start").exactlyOne("stop", "kill", "start");
      NodeEvent event =
          new NodeEvent(
              entry.get("at").duration().toMillis(),
              NodeEvent.Action.valueOf(action.key().toUpperCase(Locale.ROOT)),
              (int) action.whole(1, ServerChoices.MAX_NODES));
      if (event.node() > server.nodes()) {
        throw action.mistake(
            "variant '" + variant.key() + "' has no node " + event.node() + ": raise its 'nodes'");
      }
      if (!events.isEmpty() && event.atMillis() < events.get(events.size() - 1).atMillis()) {
        throw entry.mistake("list the events in the order of their times");
      }
      boolean starts = event.action() == NodeEvent.Action.START;
      if (!(starts ? down.remove(event.node()) : down.add(event.node()))) {
        throw action.mistake(
            "node "
                + event.node()
                + " is "
                + (starts ? "running" : "down")
                + " already at that time");
      }
      events.add(event);
    }
    return List.copyOf(events);
  }

  @Override
  public List<NodeEvent> planned() {
    return planned;
  }

  @Override
  public void apply(NodeEvent event) {
    long start = System.nanoTime();
    applied.add(event);
    cluster.apply(event);
    if (applied.size() == planned.size()) {
      watching =
          CompletableFuture.runAsync(
              () -> awaitGreen(start), work -> new Thread(work, "health").start());
    }
  }

  private void awaitGreen(long start) {
    for (boolean last = false;
        !last && !Scratch.isJvmStopping();
        LockSupport.parkNanos(POLL_NANOS)) {
      last = over;
      if (cluster.isGreen(prefix)) {
        greenMillis.set(Duration.ofNanos(System.nanoTime() - start).toMillis());
        return;
      }
    }
  }

  /**
   * A node that the events started may still be recovering, which counts. One that only this starts
   * does not.
   */
  @Override
  public Optional<Timeline.Recovery> restore() {
    if (!applied.isEmpty() && !restored && !Scratch.isJvmStopping()) {
      restored = true;
      try {
        if (!cluster.hasAllNodes()) {
          endWatching();
        }
        cluster.launch();
      } finally {
        endWatching();
      }
    }
    return applied.isEmpty()
        ? Optional.empty()
        : Optional.of(new Timeline.Recovery(List.copyOf(applied), shards, greenMillis.get()));
  }

  private void endWatching() {
    over = true;
    watching.join();
  }
}
