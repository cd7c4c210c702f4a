package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.IngestOperation;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.IngestDriver;
import dev.shardbench.workloads.targets.Layout;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Server;
import dev.shardbench.workloads.targets.WriteMetrics;
import dev.shardbench.workloads.targets.WriteSequence;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * Loads the same prepared bulks into a fresh index on a cluster, and times that until it has
 * settled.
 */
final class ClusterIngestDriver extends IngestDriver {
  private final ClusterDeployment deployment;
  private final ClusterClient client;
  private final WriteSequence.Ingest writes;
  private final int clients;
  private final Duration timeout;
  private final PreparedBulks bulks;
  private final String prefix;

  ClusterIngestDriver(ClusterDeployment deployment, Call call, WriteSequence.Ingest writes) {
    super(writes);
    this.deployment = deployment;
    this.writes = writes;
    IngestOperation.Settings settings = IngestOperation.Settings.of(call);
    IndexPlan plan = writes.plan();
    Resources resources = deployment.resources();
    int size = settings.bulkSizeOnServer();
    client = deployment.cluster().client();
    clients = settings.clients();
    timeout = Duration.ofMillis(call.timeoutMillis());
    bulks =
        resources.shared(
            PreparedBulks.class,
            () -> new PreparedBulks(plan, writes, any -> size, resources),
            plan.data().path(),
            plan.routeBy(),
            size,
            writes.updates());
    prefix = Clusters.newPrefix(deployment.cluster(), resources);
  }

  static WriteSequence.Ingest writesOf(Call call, DeploymentPlan plan, Layout layout) {
    return new WriteSequence.Ingest(
        plan.writtenIndex(layout, call.indices().get(0)),
        IngestOperation.Settings.of(call).updates());
  }

  @Override
  public Map<?, ?> sharedState() {
    return deployment.sharedState();
  }

  @Override
  protected Load load() {
    ClusterIndex index = new ClusterIndex(client, prefix + writes.plan().name());
    deployment.applySettings();
    try {
      new IndexCreator(client, writes.plan(), prefix)
          .create(deployment.plan().caches(), deployment.cluster() instanceof ExistingCluster);
      Load load = deployment.asCall(() -> fill(index));
      client.changes().deleteIndex(index.name());
      return load;
    } catch (RuntimeException e) {
      client.changes().abandonIndex(index.name());
      throw e;
    }
  }

  private Load fill(ClusterIndex index) {
    Map<String, Double> values = new HashMap<>();
    long serverCpu;
    long ownCpu;
    long start;
    try (TimedBulks sender = new TimedBulks(client, index.name(), bulks, timeout, clients)) {
      serverCpu = serverCpuNanos().orElse(0);
      ownCpu = ownCpuNanos();
      start = System.nanoTime();
      sendAll(sender);
      values.put(WriteMetrics.ACKNOWLEDGED.name(), (double) (System.nanoTime() - start));
    }
    ClusterIndex.Statistics statistics = index.settle();
    long nanos = System.nanoTime() - start;
    values.put(WriteMetrics.DRIVER_CPU.name(), (double) (ownCpuNanos() - ownCpu) / writes.count());
    serverCpuNanos()
        .ifPresent(
            after -> values.put(Metric.CPU.name(), (double) (after - serverCpu) / writes.count()));
    values.put(WriteMetrics.MERGES.name(), (double) statistics.mergeNanos());
    values.put(WriteMetrics.REFRESHES.name(), (double) statistics.refreshNanos());
    values.put(Metric.DISK.name(), (double) index.bytes(writes.plan().replicas()));
    return new Load(index.documents(), nanos, statistics.merges() > 0, values);
  }

  /** After a failure no more are begun, and those under way are waited for. */
  private void sendAll(TimedBulks sender) {
    int count = bulks.extents().size();
    AtomicInteger next = new AtomicInteger();
    Runnable work =
        () -> {
          try {
            for (int bulk = next.getAndIncrement(); bulk < count; bulk = next.getAndIncrement()) {
              sender.send(bulk, false);
            }
          } finally {
            next.set(count);
          }
        };
    try {
      CompletableFuture.allOf(
              Stream.generate(
                      () ->
                          CompletableFuture.runAsync(
                              work, task -> new Thread(task, "bulks").start()))
                  .limit(clients)
                  .toArray(CompletableFuture[]::new))
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private OptionalLong serverCpuNanos() {
    return deployment.server().map(Server::cpuNanos).orElse(OptionalLong.empty());
  }

  private static long ownCpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }
}
