package dev.shardbench.workloads.measure.load;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.workloads.measure.load.BlockPlan.CallStream;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.WriteDriver;
import dev.shardbench.workloads.targets.WriteMetrics;
import dev.shardbench.workloads.targets.WritePlan;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

  private final WritePlan plan;
  private final Duration length;
  private final Duration refreshInterval;
  private final List<Integer> sizes;

  /** The numbers of the bulks that wait until they are visible. */
  private final List<Integer> waiting;

  private final LongAdder documents = new LongAdder();

  BlockWrites(WriteDriver writer, Duration block) {
    plan = writer.plan();
    length = writer.leadIn(block).plus(block);
    sizes = plan.bulkSizes(length);
    refreshInterval = writer.refreshInterval().orElse(Duration.ZERO);
    waiting = refreshInterval.isZero() ? List.of() : waitingBulks(block);
  }

  /**
   * The last interval is left out where it can be, so that the block does not wait for them. The
   * last bulk never waits, so that it shows how far the server is behind.
   */
  private List<Integer> waitingBulks(Duration block) {
    long whole = block.dividedBy(refreshInterval);
    long intervals = Math.min(whole, Math.max(1, Math.min(MAX_WAITING_INTERVALS, whole - 1)));
    long from = length.minus(block).toNanos();
    long to = from + intervals * refreshInterval.toNanos();
    IntPredicate isDue = bulk -> plan.startNanos(bulk) >= from && plan.startNanos(bulk) < to;
    int[] within = IntStream.range(0, sizes.size() - 1).filter(isDue).toArray();
    int count = Math.min(MAX_WAITING_BULKS, within.length);
    return IntStream.range(0, count)
        .mapToObj(i -> within[(int) ((long) i * within.length / count)])
        .toList();
  }

  /** Adds its streams, with the clients that write their bulks to the copy. */
  void addTo(
      Map<CallStream, Supplier<Driver.Client>> streams, WriteDriver.Copy copy, ErrorLimit errors) {
    long failures = errors.maxFailures(sizes.size());
    List<Integer> plain =
        IntStream.range(0, sizes.size()).boxed().filter(bulk -> !waiting.contains(bulk)).toList();
    streams.put(
        stream(BULKS, MAX_BULKS_IN_FLIGHT, plain).allowing(failures),
        () -> i -> write(copy, plain.get(i)));
    streams.put(
        stream(WAITING_BULKS, MAX_WAITING_BULKS, waiting).allowing(failures),
        () -> i -> write(copy, waiting.get(i)));
  }

  private CallStream stream(String name, int clients, List<Integer> bulks) {
    Arrivals starts = new Arrivals.Listed(bulks.stream().map(plan::startNanos).toList());
    return CallStream.of(name, clients, starts, bulks.size());
  }

  private long write(WriteDriver.Copy copy, int bulk) {
    long nanos = copy.write(bulk, waiting.contains(bulk));
    documents.add(sizes.get(bulk));
    return nanos;
  }

  static long failed(BlockResult result) {
    return Stream.of(BULKS, WAITING_BULKS)
        .map(result::stream)
        .mapToLong(StreamRecorder::unanswered)
        .sum();
  }

  /** Adds what was measured to the values, and returns whether the rate was held. */
  boolean held(BlockResult result, WriteDriver.Statistics statistics, Map<String, Double> values) {
    if (sizes.isEmpty()) {
      return true;
    }
    StreamRecorder plain = result.stream(BULKS);
    StreamRecorder visible = result.stream(WAITING_BULKS);
    // Even an idle server answers a bulk some time after it is due, and one that waits a refresh
    // later still.
    long written = visible.lastAnswerNanos() - 2 * refreshInterval.toNanos();
    long end = Math.max(plain.lastAnswerNanos(), written) - plain.fastestNanos();
    double latest =
        length.toNanos() + Math.max((double) MIN_SLACK.toNanos(), SLACK * length.toNanos());
    boolean held = plain.made() + visible.made() == sizes.size() && end <= latest;
    long last = held ? end : Math.max(plain.lastAnswerNanos(), visible.lastAnswerNanos());
    double seconds = Math.max(plan.startNanos(sizes.size()), last) / 1e9;
    values.put(Metric.WRITE_RATE.name(), documents.sum() / seconds);
    values.put(WriteMetrics.MERGES.name(), statistics.mergeNanos() / seconds);
    values.put(WriteMetrics.REFRESHES.name(), statistics.refreshNanos() / seconds);
    if (visible.all().calls() > 0) {
      values.put(WriteMetrics.VISIBILITY.name(), visible.all().latency().getMean());
    }
    return held;
  }
}
