package dev.shardbench.ci.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.text.ConsoleSummary;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Moment;
import dev.shardbench.reports.verdict.Status;
import dev.shardbench.workloads.measure.load.ErrorLimit;
import dev.shardbench.workloads.measure.load.FixedRate;
import dev.shardbench.workloads.measure.load.HighestRate;
import dev.shardbench.workloads.measure.load.LoggedTimes;
import dev.shardbench.workloads.measure.load.Pacing;
import dev.shardbench.workloads.targets.CallException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Failed calls, the timeline and a log's own times, on a fake clock. */
class ErrorsAndTimesTest {
  private static final long MILLISECOND = 1_000_000;

  @AutoClose private final FakeRun run = new FakeRun();
  private final FakeRun.Fake a = run.a;
  private final FakeRun.Fake b = run.b;
  private final Random random = new Random(1);

  private void serve(FakeRun.Fake fake, double millis, double failing) {
    fake.millis =
        (request, value) -> {
          if (random.nextDouble() < failing) {
            throw new CallException(new Problem(Problem.Kind.OVERLOADED, "HTTP 429"));
          }
          return millis * Math.exp(0.1 * random.nextGaussian());
        };
  }

  private void allow(double share) {
    run.workload =
        new FixedRate(
            FakeRun.clients(new ErrorLimit(share), 16, 1),
            OptionalDouble.of(200),
            Pacing.Steady.EVEN);
  }

  private static ComparisonSide mix(JudgedRun judged, String variant) {
    return judged.experiments().get(0).sides().stream()
        .filter(side -> side.isMix() && side.name().equals(variant))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void aVariantThatIsFasterAndFailsMoreCallsIsNotChosen() {
    serve(a, 10, 0);
    serve(b, 2, 0.02);
    allow(0.1);
    JudgedRun judged = run.run("x", a, b);

    RatioInterval share = mix(judged, "b").errors().orElseThrow().share();
    assertThat(0.02).isBetween(share.low(), share.high());
    assertThat(judged.status()).isEqualTo(Status.PASSED);
    assertThat(judged.decisions().get(0).recommended()).contains("a");
    assertThat(ConsoleSummary.of(judged))
        .contains("rejected as overloaded")
        .doesNotContain("× faster");
  }

  @Test
  void aGateFailsOnMoreErrors() {
    serve(a, 10, 0);
    serve(b, 2, 0.02);
    allow(0.1);
    run.gate = true;

    assertThat(run.run("x", a, b).status()).isEqualTo(Status.GATE_FAILED);
  }

  @Test
  void withLikeErrorRatesTheTimesDecide() {
    serve(a, 10, 0.005);
    serve(b, 5, 0.005);
    allow(0.1);

    assertThat(run.run("x", a, b).decisions().get(0).recommended()).contains("b");
  }

  @Test
  void moreErrorsThanAllowedEndTheVariant() {
    serve(a, 10, 0);
    serve(b, 10, 0.05);
    allow(0.001);
    JudgedRun judged = run.run("x", a, b);

    assertThat(judged.status()).isEqualTo(Status.INVALID);
    assertThat(ConsoleSummary.of(judged)).contains("more than 'errors.at_most' allows", "HTTP 429");
  }

  @ParameterizedTest
  @CsvSource({"0.05, PASSED", "0.005, EXPECTATION_FAILED"})
  void anErrorRateCanBeExpected(double most, Status status) {
    serve(a, 10, 0.02);
    allow(0.1);
    run.expectations = List.of(new Expectation.Limit("mix", "a", Metric.ERROR_RATE, null, most));

    assertThat(run.run("x", a).status()).isEqualTo(status);
  }

  @Test
  void aStallIsInItsSecondAndTheTailNamesWhatCoincided() {
    allow(0);
    run.rounds = 3;
    run.loadBlock = Duration.ofSeconds(10);
    // The readings of a block are 1,020 ms apart. The sixth covers the stall.
    long[] last = {0};
    int[] reading = {0};
    a.statistics =
        () -> {
          reading[0] =
              Math.abs(run.clock.now - last[0] - 1020 * MILLISECOND) < MILLISECOND
                  ? reading[0] + 1
                  : 0;
          last[0] = run.clock.now;
          return Map.of(
              Timeline.Statistic.COLLECTIONS,
              reading[0] == 5 ? 0.5 : 0.001,
              Timeline.Statistic.MERGES,
              0.2);
        };
    a.millis =
        (request, value) ->
            reading[0] == 4
                ? Math.max(2, 500 - (double) (run.clock.now - last[0]) / MILLISECOND)
                : 2;
    JudgedRun judged = run.run("x", a);

    assertThat(Moment.all(mix(judged, "a")))
        .hasSize(30)
        .allMatch(each -> (each.nanosAt(100) > 400 * MILLISECOND) == (each.startSeconds() == 4));
    assertThat(ConsoleSummary.of(judged)).contains("coincided with garbage collection.");
  }

  /** A burst of 50 calls of x, and then one of y each second. */
  private static LoggedTimes log() {
    return new LoggedTimes(
        Map.of(
            "x",
            LongStream.range(7000, 7050).boxed().toList(),
            "y",
            List.of(8000L, 9000L, 10_000L, 11_000L)));
  }

  @Test
  void aLogKeepsItsBurstsAndItsOrderAtAnotherSpeed() {
    LoggedTimes log = log();
    run.workload =
        new FixedRate(FakeRun.clients(256, 50, 4), OptionalDouble.of(2 * log.loggedRate()), log);
    run.loadBlock = log.length(2 * log.loggedRate());
    run.rounds = 2;
    List<Long> starts = new ArrayList<>();
    List<String> requests = new ArrayList<>();
    a.millis =
        (request, value) -> {
          starts.add(run.clock.now);
          requests.add(request);
          return 5;
        };
    JudgedRun judged = run.run("xy", a);

    int first = requests.lastIndexOf("y") - 53;
    assertThat(String.join("", requests.subList(first, first + 54)))
        .isEqualTo("x".repeat(50) + "yyyy");
    assertThat(starts.get(first + 49) - starts.get(first)).isEqualTo(49 * MILLISECOND / 2);
    assertThat(starts.get(first + 53) - starts.get(first)).isEqualTo(2000 * MILLISECOND);
    assertThat(mix(judged, "a").saturated()).isFalse();
  }

  @Test
  void theHighestSpeedOfALogIsSetByItsBurst() {
    // One call in 50 ms for 10 s, and then a long quiet. A server of 5 ms bears that burst about
    // ten times as fast.
    List<Long> burst =
        LongStream.concat(LongStream.range(0, 200).map(i -> 50 * i), LongStream.of(200_000))
            .boxed()
            .toList();
    LoggedTimes log = new LoggedTimes(Map.of("x", burst));
    run.workload =
        new HighestRate(
            FakeRun.clients(256, 1), new LatencyLimit(Map.of("p95", 50 * MILLISECOND)), log);
    run.rounds = 4;
    a.processors = new long[1];
    a.millis = (request, value) -> 5;
    JudgedRun judged = run.run("x", a);

    assertThat(mix(judged, "a").value(Metric.HIGHEST_RATE).orElseThrow() / log.loggedRate())
        .isBetween(9.0, 11.0);
    assertThat(ConsoleSummary.of(judged)).contains("the log's speed");
  }
}
