package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.measure.load.Arrivals;
import dev.shardbench.workloads.measure.load.BlockPlan;
import dev.shardbench.workloads.measure.load.BlockResult;
import dev.shardbench.workloads.measure.load.LoadGenerator;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.IngestOperation;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.FreeDisk;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.IngestDriver;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Server;
import dev.shardbench.workloads.targets.WriteMetrics;
import dev.shardbench.workloads.targets.WriteSequence;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Loads the same prepared bulks into a fresh index on a cluster, and times that until it is merged.
 */
final class ClusterIngestDriver extends IngestDriver {
  private static final String BULKS = "bulks";

  /** The merges may take this multiple of the bulks' time, and one bulk's timeout. */
  private static final int MERGE_TIME_FACTOR = 10;

  private final ClusterDeployment deployment;
  private final ClusterClient client;
  private final WriteSequence.Ingest writes;
  private final int clients;
  private final Duration timeout;
  private final PreparedBulks bulks;
  private final String prefix;
  private final long indexBytes;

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
    Supplier<PreparedBulks> prepare = () -> new PreparedBulks(plan, writes, any -> size, resources);
    Path data = plan.data().path();
    bulks =
        resources.shared(PreparedBulks.class, prepare, data, plan.routeBy(), size, writes.mix());
    prefix = Clusters.newPrefix(deployment.cluster(), resources);
    indexBytes = FreeDisk.indexBytes(plan, writes.count());
  }

  @Override
  public Map<?, ?> sharedState() {
    return deployment.sharedState();
  }

  @Override
  protected Build build() {
    ClusterIndex index = new ClusterIndex(client, prefix + writes.plan().name());
    ClusterDisk.require(deployment.cluster(), writes.plan(), indexBytes, deployment.resources());
    deployment.applySettings();
    try {
      new IndexCreator(client, writes.plan(), prefix)
          .create(deployment.plan().caches(), deployment.cluster() instanceof ExistingCluster);
      Build build = deployment.asCall(() -> fill(index));
      client.changes().deleteIndex(index.name());
      return build;
    } catch (RuntimeException e) {
      client.changes().abandonIndex(index.name());
      throw e;
    }
  }

  private Build fill(ClusterIndex index) {
    int calls = bulks.extents().size();
    BlockPlan.CallStream stream =
        BlockPlan.CallStream.of(BULKS, clients, new Arrivals.Unpaced(calls), calls);
    long maxNanos = ClusterClient.DEFAULT_TIMEOUT.multipliedBy(100).toNanos();
    BlockPlan plan = new BlockPlan(0, maxNanos, List.of(stream));
    try (TimedBulks sender = new TimedBulks(client, index.name(), bulks, timeout, clients)) {
      InOrder inOrder = new InOrder(sender);
      long serverCpu = serverCpuNanos().orElse(0);
      long ownCpu = ownCpuNanos();
      BlockResult sent = LoadGenerator.run(plan, Map.of(stream, () -> inOrder), Clock.SYSTEM);
      long start = System.nanoTime();
      if (sent.failure().isPresent()) {
        throw sent.failure().get();
      }
      long acknowledged = sent.stream(BULKS).lastAnswerNanos();
      Duration limit = timeout.plusNanos(MERGE_TIME_FACTOR * acknowledged);
      ClusterIndex.Idle merged =
          new ClusterIndex(client, index.name(), sender.upkeep(limit)).finishMerges(limit);
      Map<String, Double> values = new HashMap<>();
      double count = writes.count();
      values.put(WriteMetrics.DRIVER_CPU.name(), (ownCpuNanos() - ownCpu) / count);
      serverCpuNanos().ifPresent(now -> values.put(Metric.CPU.name(), (now - serverCpu) / count));
      values.put(WriteMetrics.ACKNOWLEDGED.name(), (double) acknowledged);
      values.put(WriteMetrics.MERGES.name(), (double) merged.statistics().mergeNanos());
      values.put(WriteMetrics.REFRESHES.name(), (double) merged.statistics().refreshNanos());
      values.put(Metric.DISK.name(), (double) index.bytes(writes.plan().replicas()));
      long nanos = acknowledged + merged.at() - start;
      return new Build(index.documents(), nanos, merged.statistics().merges() > 0, values);
    }
  }

  /** Keeps a change from overtaking the bulk that adds its document. All clients share it. */
  private final class InOrder implements Driver.Client {
    private static final long POLL_NANOS = 200_000;

    private final TimedBulks sender;
    private final BitSet taken = new BitSet();
    private int firstOpen;
    private volatile boolean failed;

    InOrder(TimedBulks sender) {
      this.sender = sender;
    }

    @Override
    public long time(int bulk) {
      while (!failed && mustWait(bulk)) {
        LockSupport.parkNanos(POLL_NANOS);
      }
      try {
        long nanos = failed ? 0 : sender.send(bulk, false);
        taken(bulk);
        return nanos;
      } catch (RuntimeException e) {
        failed = true;
        throw e;
      }
    }

    private synchronized boolean mustWait(int bulk) {
      return bulks.extents().get(firstOpen).first() <= bulks.extents().get(bulk).after();
    }

    private synchronized void taken(int bulk) {
      taken.set(bulk);
      firstOpen = taken.nextClearBit(firstOpen);
    }
  }

  private OptionalLong serverCpuNanos() {
    return deployment.server().map(Server::cpuNanos).orElse(OptionalLong.empty());
  }

  private static long ownCpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }
}
