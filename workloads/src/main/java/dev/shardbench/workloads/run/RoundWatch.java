package dev.shardbench.workloads.run;

import dev.shardbench.reports.run.HostLoad;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.workloads.measure.Sampler;
import dev.shardbench.workloads.measure.Samples;
import dev.shardbench.workloads.provision.MachineTimes;
import dev.shardbench.workloads.targets.Deployment;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Looks around each round at what is no part of the experiment: the machine's other work, and the
 * clusters' nodes.
 */
final class RoundWatch implements Sampler.RoundListener {
  private static final Duration CHECK_NODES_EVERY = Duration.ofSeconds(2);

  /** Of all processors together. Less has too few ticks to tell a share. */
  private static final Duration MIN_TIME_FOR_SHARES = Duration.ofSeconds(2);

  /** No ratio may span such a change, so it ends the measuring. */
  static final class NodesChanged extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NodesChanged(String how) {
      super(how);
    }
  }

  private final RunContext context;
  private final Collection<Deployment> oneForEachCluster;
  private final Samples samples;
  private final Runnable afterRound;
  private MachineTimes before = new MachineTimes(0, 0, 0, Map.of());
  private List<ProcessHandle> serversBefore = List.of();
  private long checkedAt;
  private long all;
  private long steal;
  private long others;

  RoundWatch(
      RunContext context, List<Deployment> deployments, Samples samples, Runnable afterRound) {
    this.context = context;
    oneForEachCluster =
        deployments.stream()
            .collect(Collectors.toMap(Deployment::address, each -> each, (first, later) -> first))
            .values();
    this.samples = samples;
    this.afterRound = afterRound;
    checkedAt = context.clock().nanos();
  }

  @Override
  public void beforeRound() {
    before = readMachine();
    serversBefore = servers();
  }

  @Override
  public void afterRound() {
    MachineTimes after = readMachine();
    all += after.all() - before.all();
    steal += after.steal() - before.steal();
    // The time of a node that an event has ended cannot be told from that of others.
    others += servers().equals(serversBefore) ? after.othersSince(before) : 0;
    if (context.clock().nanos() - checkedAt >= CHECK_NODES_EVERY.toNanos()) {
      checkNodes();
    }
    afterRound.run();
  }

  private MachineTimes readMachine() {
    return context.machine().apply(servers());
  }

  private List<ProcessHandle> servers() {
    return oneForEachCluster.stream().flatMap(each -> each.processes().stream()).toList();
  }

  /** Keeps the rounds since the last check, or else discards them and throws. */
  void checkNodes() {
    Optional<String> change =
        oneForEachCluster.stream().flatMap(each -> each.changedNodes().stream()).findFirst();
    if (change.isPresent()) {
      samples.discard(Sample.Outcome.CLUSTER_CHANGED);
      throw new NodesChanged(change.get());
    }
    samples.confirm();
    checkedAt = context.clock().nanos();
  }

  @Nullable HostLoad hostLoad() {
    return all < MIN_TIME_FOR_SHARES.toNanos()
        ? null
        : new HostLoad((double) steal / all, Math.max(0, (double) others / all));
  }
}
