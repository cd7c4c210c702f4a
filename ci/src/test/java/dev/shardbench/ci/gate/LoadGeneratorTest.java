package dev.shardbench.ci.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.measure.load.Arrivals;
import dev.shardbench.workloads.measure.load.BlockPlan;
import dev.shardbench.workloads.measure.load.BlockResult;
import dev.shardbench.workloads.measure.load.LoadGenerator;
import dev.shardbench.workloads.measure.load.StreamRecorder;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Driver;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The server here is a function from a call's position to its milliseconds, on a fake clock. */
class LoadGeneratorTest {
  private static final long MILLISECOND = 1_000_000;
  private static final long SECOND = 1000 * MILLISECOND;

  private final FakeClock clock = new FakeClock();
  private final List<Long> starts = new ArrayList<>();

  private static BlockPlan plan(
      long leadIn, int clients, Arrivals arrivals, LatencyLimit... limits) {
    return new BlockPlan(
        leadIn,
        2 * SECOND,
        List.of(
            new BlockPlan.CallStream(
                "calls", clients, arrivals, Collections.nCopies(100_000, 0), List.of(limits), 0)));
  }

  private BlockResult run(BlockPlan plan, IntToLongFunction millis) {
    return LoadGenerator.run(
        plan,
        Map.of(
            plan.streams().get(0),
            () ->
                position -> {
                  starts.add(clock.now);
                  long nanos = millis.applyAsLong(position) * MILLISECOND;
                  clock.now += nanos;
                  return nanos;
                }),
        clock);
  }

  private StreamRecorder atRate(double rate, int clients, IntToLongFunction millis) {
    return run(plan(0, clients, new Arrivals.AtRate(rate, false, 1)), millis).stream("calls");
  }

  @Test
  void aStallShowsInLatencyAndInItsPartOfTheTimelineThoughNotInServiceTime() {
    StreamRecorder calls = atRate(200, 1, call -> call == 210 ? 400 : 1);

    assertThat(calls.all().calls()).isEqualTo(400);
    assertThat(calls.all().latency().getValueAtPercentile(99)).isGreaterThan(380 * MILLISECOND);
    assertThat(calls.all().service().getValueAtPercentile(99)).isLessThan(2 * MILLISECOND);
    assertThat(calls.timeline((from, to) -> Map.of()))
        .extracting(each -> Histograms.decode(each.histogram()).getMaxValue() > 300 * MILLISECOND)
        .containsExactly(false, true);
  }

  @Test
  void aBlockThatHasFallenBehindIsCutOffAtTwiceItsLength() {
    StreamRecorder calls = atRate(1000, 2, call -> 20);

    assertThat(calls.all().calls()).isEqualTo(400);
    assertThat(calls.elapsedNanos()).isCloseTo(4 * SECOND, within(20 * MILLISECOND));
  }

  @Test
  void inAClosedLoopLatencyIsServiceTime() {
    StreamRecorder calls = run(plan(0, 3, Arrivals.withoutPause()), call -> 10).stream("calls");

    assertThat(calls.all().calls()).isEqualTo(600);
    assertThat(calls.all().latency()).isEqualTo(calls.all().service());
  }

  @Test
  void theLeadInIsNotTimedAndTheBlockGoesOnWithOtherCalls() {
    StreamRecorder calls =
        run(plan(SECOND, 1, new Arrivals.AtRate(10, false, 1)), call -> call < 10 ? 50 : 1).stream(
            "calls");

    assertThat(calls.answered()).isEqualTo(30);
    assertThat(calls.all().calls()).isEqualTo(20);
    assertThat(calls.all().latency().getMaxValue()).isLessThan(2 * MILLISECOND);
  }

  @Test
  void aFailedCallIsCountedByKindEndsTheBlockAndIsNotRetried() {
    BlockResult result =
        run(
            plan(0, 4, new Arrivals.AtRate(10, false, 1)),
            call -> {
              if (call == 12) {
                throw new CallException(new Problem(Problem.Kind.OVERLOADED, "HTTP 429"));
              }
              return 1;
            });

    assertThat(result.failure().orElseThrow()).hasMessage("HTTP 429");
    assertThat(starts).hasSize(13);
    assertThat(result.stream("calls").timeline((from, to) -> Map.of()).get(1).errors())
        .containsExactly(Map.entry(Problem.Kind.OVERLOADED, 1L));
  }

  @Test
  void inAClosedLoopACallThatFailsAtOnceCountsAsOftenAsAnAnsweredOne() {
    BlockPlan.CallStream calls =
        new BlockPlan.CallStream(
            "calls", 1, Arrivals.withoutPause(), List.of(0), List.of(), Long.MAX_VALUE);
    StreamRecorder recorder =
        run(
            new BlockPlan(0, 2 * SECOND, List.of(calls)),
            call -> {
              if (starts.size() > 200) {
                throw CallException.failed("down");
              }
              return 5;
            })
            .stream("calls");

    assertThat(recorder.answered()).isEqualTo(200);
    assertThat(recorder.failed()).isBetween(198L, 202L);
  }

  @Test
  void aBlockEndsOnceItCanNoLongerKeepItsLimit() {
    BlockResult result =
        run(
            plan(
                0,
                16,
                new Arrivals.AtRate(100, false, 1),
                new LatencyLimit(Map.of("p95", 10 * MILLISECOND))),
            call -> 30);

    assertThat(result.stopped()).isTrue();
    assertThat(starts).hasSizeBetween(11, 16);
  }

  @Test
  void poissonGapsAreExponential() {
    run(plan(0, 1, new Arrivals.AtRate(5000, true, 1)), call -> 0);
    long shorterThanTheMean =
        IntStream.range(1, starts.size())
            .filter(i -> starts.get(i) - starts.get(i - 1) < MILLISECOND / 5)
            .count();

    assertThat(starts).hasSize(10_000).isSorted();
    assertThat(shorterThanTheMean / 10_000.0).isBetween(0.61, 0.65);
  }

  private boolean grows(IntToLongFunction millis) {
    return atRate(200, 400, millis).backlogGrew(5 * MILLISECOND);
  }

  @Test
  void aBacklogGrowsOnlyIfTheQueueNeverEmpties() {
    // A server that falls 3% behind: the last of 2 s of calls waits 60 ms.
    assertThat(grows(call -> 5 + call * 60L / 400)).isTrue();
    assertThat(grows(call -> 5 + call % 40 * 10L)).isFalse();
    assertThat(grows(call -> call < 250 ? 5 : 800 - call)).isFalse();
    assertThat(grows(call -> 80)).isFalse();
  }

  @Test
  void aClientThatWasFreeAndStillSentLateIsCounted() {
    StreamRecorder calls =
        atRate(
            200,
            1,
            call -> {
              clock.now += 10 * MILLISECOND;
              return 0;
            });

    assertThat(calls.lateness().getValueAtPercentile(50))
        .isCloseTo(10 * MILLISECOND, within(MILLISECOND));
  }

  @Test
  void latencyHasTheTimeToReconnectAndServiceTimeHasNot() {
    Driver.Client reconnecting =
        new Driver.Client() {
          @Override
          public long time(int position) {
            clock.now += 8 * MILLISECOND;
            return MILLISECOND;
          }

          @Override
          public long connectNanos() {
            return 7 * MILLISECOND;
          }
        };
    BlockPlan plan = plan(0, 1, new Arrivals.AtRate(10, false, 1));
    StreamRecorder calls =
        LoadGenerator.run(plan, Map.of(plan.streams().get(0), () -> reconnecting), clock).stream(
            "calls");

    assertThat(calls.all().latency().getMean()).isCloseTo(8e6, within(1e4));
    assertThat(calls.all().service().getMean()).isCloseTo(1e6, within(1e4));
  }

  @Test
  void aPlanCanBeWrittenToAFile() throws IOException {
    ObjectMapper json = new ObjectMapper();
    BlockPlan plan =
        new BlockPlan(
            1,
            2,
            List.of(
                new BlockPlan.CallStream(
                    "a",
                    2,
                    new Arrivals.AtRate(5, true, 7),
                    List.of(0, 1),
                    List.of(new LatencyLimit(Map.of("p99", 9L))),
                    3),
                BlockPlan.CallStream.of("b", 1, new Arrivals.Listed(List.of(3L, 4L)), 2),
                BlockPlan.CallStream.of("c", 1, Arrivals.withoutPause(), 1)));

    assertThat(json.readValue(json.writeValueAsString(plan), BlockPlan.class)).isEqualTo(plan);
  }
}
