package dev.shardbench.workloads.measure.load;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.WriteDriver;
import dev.shardbench.workloads.targets.WriteMetrics;
import dev.shardbench.workloads.targets.WritePlan;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The bulks of one block, and whether the server kept up with them. */
final class BlockWrites {
  private static final String BULKS = "bulks";
  private static final String WAITING_BULKS = "bulks that wait until they are visible";
  private static final int MAX_BULKS_IN_FLIGHT = 8;

  /** So many bulks, spread evenly over whole refresh intervals, wait until they are visible. */
  private static final int MAX_WAITING_BULKS = 30;

  private static final int MAX_WAITING_INTERVALS = 3;

  /** The rate is held if the writes end no later than this share of their time, or MIN_SLACK. */
  private static final double SLACK = 0.05;

  private static final Duration MIN_SLACK = Duration.ofMillis(250);

  /** {@code values} are by metric. */
  record Result(boolean held, Map<String, Double> values) {}

  private final WritePlan plan;
  private final Duration length;
  private final Duration refreshInterval;
  private final List<Integer> sizes;

  /** The numbers of each stream's bulks. */
  private final Map<String, List<Integer>> bulks;

  private final LongAdder documents = new LongAdder();

  BlockWrites(WriteDriver writer, Duration block) {
    plan = writer.plan();
    length = writer.leadIn(block).plus(block);
    sizes = plan.bulkSizes(length);
    refreshInterval = writer.refreshInterval().orElse(Duration.ZERO);
    List<Integer> waiting =
        refreshInterval.isZero()
            ? List.of()
            : waitingBulks(writer.leadIn(block).toNanos(), block.dividedBy(refreshInterval));
    bulks =
        Map.of(
            WAITING_BULKS,
            waiting,
            BULKS,
            IntStream.range(0, sizes.size())
                .boxed()
                .filter(bulk -> !waiting.contains(bulk))
                .toList());
  }

  /**
   * The last interval is left out where it can be, so that the block does not wait for them. The
   * last bulk never waits, so that it shows how far the server is behind.
   */
  private List<Integer> waitingBulks(long from, long wholeIntervals) {
    long intervals =
        Math.min(wholeIntervals, Math.max(1, Math.min(MAX_WAITING_INTERVALS, wholeIntervals - 1)));
    int[] within =
        IntStream.range(0, sizes.size() - 1)
            .filter(
                bulk ->
                    plan.startNanos(bulk) >= from
                        && plan.startNanos(bulk) < from + intervals * refreshInterval.toNanos())
            .toArray();
    int count = Math.min(MAX_WAITING_BULKS, within.length);
    return IntStream.range(0, count)
        .mapToObj(i -> within[(int) ((long) i * within.length / count)])
        .toList();
  }

  List<BlockPlan.CallStream> streams() {
    return List.of(stream(BULKS, MAX_BULKS_IN_FLIGHT), stream(WAITING_BULKS, MAX_WAITING_BULKS));
  }

  private BlockPlan.CallStream stream(String name, int clients) {
    List<Integer> own = requireNonNull(bulks.get(name));
    return BlockPlan.CallStream.of(
        name,
        clients,
        new Arrivals.Listed(own.stream().map(plan::startNanos).toList()),
        own.size());
  }

  Map<String, Supplier<Driver.Client>> clients(WriteDriver.Copy copy) {
    Map<String, Supplier<Driver.Client>> clients = new HashMap<>();
    bulks.forEach(
        (name, own) ->
            clients.put(
                name,
                () ->
                    position -> {
                      long nanos = copy.write(own.get(position), name.equals(WAITING_BULKS));
                      documents.add(sizes.get(own.get(position)));
                      return nanos;
                    }));
    return clients;
  }

  /** Waits for the merges, and checks the count of the documents. */
  Result finish(BlockResult result, WriteDriver.Copy copy) {
    WriteDriver.Statistics statistics = copy.finish();
    if (sizes.isEmpty()) {
      return new Result(true, Map.of());
    }
    StreamRecorder plain = result.stream(BULKS);
    StreamRecorder waiting = result.stream(WAITING_BULKS);
    // Even an idle server answers a bulk some time after it is due, and one that waits a refresh
    // later still.

    long end =
        Math.max(plain.lastAnswerNanos(), waiting.lastAnswerNanos() - 2 * refreshInterval.toNanos())
            - plain.fastestNanos();
    boolean held =
        plain.answered() + waiting.answered() == sizes.size()
            && end
                <= length.toNanos()
                    + Math.max(MIN_SLACK.toNanos(), (long) (SLACK * length.toNanos()));
    double seconds =
        Math.max(
                plan.startNanos(sizes.size()),
                held ? end : Math.max(plain.lastAnswerNanos(), waiting.lastAnswerNanos()))
            / 1e9;
    return new Result(
        held,
        Map.of(
            Metric.WRITE_RATE.name(), documents.sum() / seconds,
            WriteMetrics.MERGES.name(), statistics.mergeNanos() / seconds,
            WriteMetrics.REFRESHES.name(), statistics.refreshNanos() / seconds,
            WriteMetrics.VISIBILITY.name(),
                waiting.all().calls() == 0 ? Double.NaN : waiting.all().latency().getMean()));
  }
}
