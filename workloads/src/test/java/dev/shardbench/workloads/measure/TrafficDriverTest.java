package dev.shardbench.workloads.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.reports.run.Saturation;
import dev.shardbench.workloads.targets.CallException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The server here is a mock that injects delays. Only lower bounds on time are asserted. */
class TrafficDriverTest {
  private static final long MILLISECOND = 1_000_000;

  private final TrafficRecorder tally = new TrafficRecorder();

  private long drive(Duration length, Double rate, int clients, IntToLongFunction delay) {
    long[] planned = rate == null ? null : TrafficDriver.plan(length, rate, false, new Random(1));
    IntToLongFunction client =
        call -> {
          long start = System.nanoTime();
          long end = start + delay.applyAsLong(call);
          while (System.nanoTime() < end) {
            LockSupport.parkNanos(end - System.nanoTime());
          }
          return System.nanoTime() - start;
        };
    return new TrafficDriver(
            length, planned, (call, latency, service) -> tally.add(latency, service))
        .run(Collections.nCopies(clients, client));
  }

  @Test
  void aStallShowsInLatencyThoughNotInServiceTime() {
    drive(Duration.ofSeconds(2), 200.0, 1, call -> call == 50 ? 1000 * MILLISECOND : 0);
    assertThat(tally.latency().getTotalCount()).isEqualTo(400);
    assertThat(tally.latency().getValueAtPercentile(99)).isGreaterThan(900 * MILLISECOND);
    assertThat(tally.service().getCountBetweenValues(900 * MILLISECOND, Long.MAX_VALUE))
        .isBetween(1L, 10L);
  }

  @Test
  void aServerSlowerThanTheRateIsSaturated() {
    long elapsed = drive(Duration.ofMillis(300), 1000.0, 2, call -> 20 * MILLISECOND);
    assertThat(tally.saturation(1000.0, elapsed, MILLISECOND, false)).isEqualTo(Saturation.SERVER);
    assertThat(tally.throughput(elapsed)).isLessThan(101);
  }

  @Test
  void tooFewClientsForAnUnhurriedServerAreTheDriversFault() {
    IntStream.range(0, 50).forEach(call -> tally.add(500 * MILLISECOND, 20 * MILLISECOND));
    assertThat(tally.saturation(100.0, 1000 * MILLISECOND, 19 * MILLISECOND, false))
        .isEqualTo(Saturation.DRIVER);
    assertThat(tally.saturation(50.0, 1000 * MILLISECOND, 19 * MILLISECOND, false))
        .isEqualTo(Saturation.NONE);
  }

  @Test
  void inAClosedLoopLatencyIsServiceTime() {
    drive(Duration.ofMillis(100), null, 3, call -> MILLISECOND);
    assertThat(tally.latency().getTotalCount()).isGreaterThanOrEqualTo(3);
    assertThat(tally.latency()).isEqualTo(tally.service());
  }

  @Test
  void aFailedCallEndsTheRunAndIsNotRetried() {
    AtomicInteger attempts = new AtomicInteger();
    IntToLongFunction failing =
        call -> {
          attempts.incrementAndGet();
          throw CallException.failed("HTTP 429");
        };
    assertThatThrownBy(() -> drive(Duration.ofMinutes(1), 10.0, 1, failing)).hasMessage("HTTP 429");
    assertThat(attempts).hasValue(1);
  }

  @Test
  void poissonGapsAreExponential() {
    long[] starts = TrafficDriver.plan(Duration.ofSeconds(10), 1000, true, new Random(1));
    long shorterThanTheMean =
        IntStream.range(1, starts.length)
            .filter(i -> starts[i] - starts[i - 1] < MILLISECOND)
            .count();
    assertThat(starts).hasSize(10_000).isSorted();
    assertThat(shorterThanTheMean / 10_000.0).isBetween(0.61, 0.65);
  }

  private static boolean grows(IntToLongFunction latencyMillis) {
    Backlog backlog = new Backlog(400);
    IntStream.range(0, 400)
        .forEach(call -> backlog.add(call, latencyMillis.applyAsLong(call) * MILLISECOND));
    return backlog.grew(Duration.ofSeconds(2), 5 * MILLISECOND);
  }

  @Test
  void aGrowingBacklogIsSaturationThoughTheRateIsNearlyHeld() {
    // A server that falls 3% behind: the last of 2 s of calls waits 60 ms.
    assertThat(grows(call -> 5 + call * 60L / 400)).isTrue();
    IntStream.range(0, 400).forEach(call -> tally.add(35 * MILLISECOND, 35 * MILLISECOND));
    assertThat(tally.saturation(200.0, 2060 * MILLISECOND, 5 * MILLISECOND, true))
        .isEqualTo(Saturation.SERVER);
    assertThat(tally.saturation(200.0, 2060 * MILLISECOND, 5 * MILLISECOND, false))
        .isEqualTo(Saturation.NONE);
  }

  @Test
  void burstsAStallAndASteadyQueueAreNoGrowingBacklog() {
    assertThat(grows(call -> 5 + call % 40 * 10L)).isFalse();
    assertThat(grows(call -> call < 250 ? 5 : 800 - call)).isFalse();
    assertThat(grows(call -> 80)).isFalse();
  }

  @Test
  void aSlowCallThatEndsAfterTheBlockIsNoSaturation() {
    IntStream.range(0, 20).forEach(call -> tally.add(400 * MILLISECOND, 400 * MILLISECOND));
    assertThat(tally.saturation(10.0, 2300 * MILLISECOND, 400 * MILLISECOND, false))
        .isEqualTo(Saturation.NONE);
  }

  @Test
  void aClientThatWasFreeAndStillSentLateIsCounted() {
    long[] planned = TrafficDriver.plan(Duration.ofMillis(200), 1000, false, new Random(1));
    TrafficDriver driver =
        new TrafficDriver(Duration.ofMillis(200), planned, (call, latency, service) -> {});

    // Each call takes no time on the server, and 10 ms in the client.
    driver.run(
        List.of(
            call -> {
              for (long end = System.nanoTime() + 10 * MILLISECOND; System.nanoTime() < end; ) {
                LockSupport.parkNanos(MILLISECOND);
              }
              return 0;
            }));

    assertThat(driver.lateness().getMaxValue()).isGreaterThan(8 * MILLISECOND);
  }
}
