package dev.shardbench.workloads.measure.load;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the calls of a block, searches and writes alike, from many clients at once. */
public final class LoadGenerator {
  /** A client that waits for a planned start looks this often whether the block has ended. */
  private static final long MAX_WAIT_NANOS = Duration.ofMillis(100).toNanos();

  private static final int CLIENTS_FOR_AN_OPENER = 32;

  private final BlockPlan plan;
  private final AtomicReference<@Nullable CallException> failure = new AtomicReference<>();
  private volatile boolean stopped;

  private LoadGenerator(BlockPlan plan) {
    this.plan = plan;
  }

  /**
   * A failed call ends the block, unless its stream allows for it.
   *
   * @param clients by stream, opens one of its clients
   */
  public static BlockResult run(
      BlockPlan plan, Map<BlockPlan.CallStream, Supplier<Driver.Client>> clients, Clock clock) {
    LoadGenerator generator = new LoadGenerator(plan);
    Map<String, StreamRecorder> recorders = new HashMap<>();
    List<Client> open = Collections.synchronizedList(new ArrayList<>());
    try {
      for (BlockPlan.CallStream stream : plan.streams()) {
        Calls calls = new Calls(stream, plan);
        recorders.put(stream.name(), calls.recorder);
        open(
            requireNonNull(clients.get(stream)),
            Math.min(stream.clients(), calls.count),
            clock,
            driver -> open.add(generator.new Client(calls, driver)));
      }
      long cpuNanos = clock.run(open);
      return new BlockResult(
          recorders, generator.stopped, Optional.ofNullable(generator.failure.get()), cpuNanos);
    } finally {
      open.forEach(client -> client.driver.close());
    }
  }

  /** Side by side, since each waits for its connection and a first reply. */
  private static void open(
      Supplier<Driver.Client> clients, long count, Clock clock, Consumer<Driver.Client> opened) {
    AtomicLong left = new AtomicLong(count);
    Clock.Task opener =
        now -> {
          if (left.getAndDecrement() <= 0) {
            return Clock.Task.DONE;
          }
          opened.accept(clients.get());
          return now;
        };
    if (count > CLIENTS_FOR_AN_OPENER) {
      long unused = clock.run(Collections.nCopies((int) (count / CLIENTS_FOR_AN_OPENER), opener));
    } else {
      Stream.generate(clients).limit(count).forEach(opened);
    }
  }

  /** {@code position} is among the prepared calls. */
  private record Planned(int position, long due) {}

  /** Hands a stream's calls to its clients, in their order. */
  private static final class Calls {
    final BlockPlan.CallStream stream;
    final StreamRecorder recorder;
    final long count;
    final long end;

    private final LongUnaryOperator starts;
    private long taken;

    Calls(BlockPlan.CallStream stream, BlockPlan plan) {
      this.stream = stream;
      recorder = new StreamRecorder(plan);
      count = stream.arrivals().count(plan.leadInNanos(), plan.lengthNanos());
      end = stream.arrivals().end(plan);
      starts = stream.arrivals().starts(plan);
    }

    /** Null once there is none. The first is always made. */
    synchronized @Nullable Planned next(long now) {
      return taken == count || (now >= end && taken > 0)
          ? null
          : new Planned((int) (taken++ % stream.kinds().size()), starts.applyAsLong(now));
    }
  }

  private final class Client implements Clock.Task {
    private final Calls calls;
    private final Driver.Client driver;
    private @Nullable Planned next;
    private long free = Long.MIN_VALUE;

    Client(Calls calls, Driver.Client driver) {
      this.calls = calls;
      this.driver = driver;
    }

    @Override
    public long step(long now) {
      free = Math.min(free, now);
      Planned call = next == null ? calls.next(now) : next;
      if (call == null || stopped) {
        return DONE;
      }
      if (now < call.due()) {
        next = call;
        return Math.min(call.due(), now + MAX_WAIT_NANOS);
      }
      next = null;
      try {
        make(call, now);
      } catch (RuntimeException | Error e) {
        if (!(e instanceof CallException failed) || failed.duringShutdown()) {
          stopped = true;
          throw e;
        }
        return now + fail(call, failed);
      }
      return now;
    }

    /** Returns the client's pause. It is free again at its next step. */
    private long fail(Planned call, CallException cause) {
      free = Long.MAX_VALUE;
      long failures =
          calls.recorder.failed(
              calls.stream.kinds().get(call.position()), call.due(), cause.problem());
      if (failures > calls.stream.maxFailures() || !cause.problem().kind().isError()) {
        stopped = true;
        failure.compareAndSet(null, cause);
      }
      return calls.stream.arrivals().pauseAfterFailure(calls.recorder.usualServiceNanos());
    }

    private void make(Planned call, long now) {
      long service = driver.time(call.position());
      long late = Math.max(0, now - Math.max(call.due(), free));
      free = now + driver.connectNanos() + service;
      long latency = free - call.due();
      calls.recorder.answered(
          calls.stream.kinds().get(call.position()), call.due(), late, latency, service);
      for (LatencyLimit limit : calls.stream.limits()) {
        if (latency > Collections.min(limit.nanos().values())
            && calls.recorder.breaks(limit, calls.stream.arrivals().count(0, plan.lengthNanos()))) {
          stopped = true;
        }
      }
    }
  }
}
