package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.FreeDisk;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.WriteDriver;
import dev.shardbench.workloads.targets.WritePlan;
import dev.shardbench.workloads.targets.WriteSequence;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * Writes to clones of a variant's loaded indices, which share their files and are made in a moment.
 */
final class ClusterWriteDriver implements WriteDriver {
  private static final Duration BULK_TIMEOUT = Duration.ofSeconds(60);

  private static final Duration MERGE_TIMEOUT = Duration.ofMinutes(30);

  private final ClusterDeployment loaded;
  private final IndexPlan written;
  private final long writtenBytes;
  private final ClusterClient client;
  private final WritePlan plan;
  private final Layout layout;
  private final PreparedBulks bulks;
  private final String prefix;

  ClusterWriteDriver(ClusterDeployment loaded, WritePlan plan, Duration length) {
    this.loaded = loaded;
    this.plan = plan;
    client = loaded.cluster().client();
    layout = loaded.target().layout();
    Resources resources = loaded.resources();
    written = loaded.plan().writtenIndex(layout, plan.index());
    List<Integer> sizes = plan.bulkSizes(length);
    long count = sizes.stream().mapToLong(size -> size).sum();
    WriteSequence.Live writes =
        new WriteSequence.Live(written, count, plan.mix(), plan.routingFields());
    // A merge may write the loaded documents anew.
    writtenBytes = FreeDisk.indexBytes(written, count + written.data().documents() / 3);
    Supplier<PreparedBulks> prepare =
        () -> new PreparedBulks(written, writes, sizes::get, resources);
    bulks =
        resources.shared(
            PreparedBulks.class, prepare, written.data().path(), written.routeBy(), plan, length);
    prefix = Clusters.newPrefix(loaded.cluster(), resources);
  }

  @Override
  public WritePlan plan() {
    return plan;
  }

  @Override
  public Optional<Duration> refreshInterval() {
    return layout.refreshTimeOf(loaded.plan().optionsOf(plan.index()));
  }

  @Override
  public Copy copy() {
    ClusterDisk.require(loaded.cluster(), written, writtenBytes, loaded.resources());
    loaded.applySettings();
    try {
      for (IndexLayout each : loaded.indices().layouts().get()) {
        new IndexCreator(client, loaded.plan().writtenIndex(layout, each.index()), prefix)
            .copy(loaded.indices().prefix() + each.index());
      }
      return loaded.asCall(Clone::new);
    } catch (RuntimeException e) {
      names().forEach(client.changes()::abandonIndex);
      throw e;
    }
  }

  private List<String> names() {
    return loaded.indices().layouts().get().stream().map(each -> prefix + each.index()).toList();
  }

  private final class Clone implements Copy {
    private final ClusterIndex index = new ClusterIndex(client, prefix + plan.index());
    private final AtomicLong expected = new AtomicLong(index.documents());
    private final ClusterIndex.Statistics before = index.statistics();
    private final Duration timeout = BULK_TIMEOUT.plus(refreshInterval().orElse(Duration.ZERO));
    private final TimedBulks sender = new TimedBulks(client, index.name(), bulks, timeout, 1);
    private final Set<Integer> acknowledged = ConcurrentHashMap.newKeySet();
    private final AtomicInteger sent = new AtomicInteger();
    private boolean finished;

    @Override
    public Deployment deployment() {
      Clusters.Indices copies =
          new Clusters.Indices(
              prefix,
              loaded.indices().layouts(),
              loaded.indices().built(),
              loaded.indices().setByServer());
      return new ClusterDeployment(
          loaded.target(), loaded.cluster(), copies, loaded.plan(), loaded.resources());
    }

    @Override
    public long write(int bulk, boolean untilVisible) {
      sent.incrementAndGet();
      long nanos = loaded.asCall(() -> sender.send(bulk, untilVisible));
      acknowledged.add(bulk);
      expected.addAndGet(bulks.extents().get(bulk).added());
      return nanos;
    }

    @Override
    public Statistics finish() {
      return loaded.asCall(this::mergeAndCount);
    }

    private Statistics mergeAndCount() {
      long refreshNanos = index.statistics().refreshNanos() - before.refreshNanos();
      index.refresh();
      index.awaitMerges(MERGE_TIMEOUT);
      long documents = index.documents();
      // A failed bulk may have been taken in part, so the count is then not known.
      boolean looksUp =
          (!acknowledged.isEmpty() && !loaded.target().events().isEmpty())
              || sent.get() > acknowledged.size();
      if (!looksUp && documents != expected.get()) {
        throw CallException.failed(
            String.format(
                Locale.ROOT,
                "after the writes %s holds %,d documents, and should hold %,d",
                plan.index(),
                documents,
                expected.get()));
      }
      finished = sent.get() == acknowledged.size();
      return new Statistics(
          index.statistics().mergeNanos() - before.mergeNanos(),
          refreshNanos,
          looksUp ? missingWrites(documents) : null);
    }

    /** Where the server makes the ids, only the count can show some. */
    private long missingWrites(long documents) {
      if (written.data().autoIds()) {
        return Math.max(0, expected.get() - documents);
      }
      MissingWrites missing = new MissingWrites(client, index.name());
      bulks.forEachWrite(acknowledged::contains, missing);
      return missing.count();
    }

    @Override
    public void close() {
      sender.close();
      names().forEach(finished ? client.changes()::deleteIndex : client.changes()::abandonIndex);
    }
  }
}
