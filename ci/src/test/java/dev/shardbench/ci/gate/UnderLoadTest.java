package dev.shardbench.ci.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardbench.reports.html.ReportPage;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.text.ConsoleSummary;
import dev.shardbench.reports.verdict.ComparisonSide;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Status;
import dev.shardbench.workloads.measure.load.ClosedLoop;
import dev.shardbench.workloads.measure.load.FixedRate;
import dev.shardbench.workloads.measure.load.HighestRate;
import dev.shardbench.workloads.measure.load.Pacing;
import dev.shardbench.workloads.targets.CallException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Closed loops, rates, writes and the highest rate, on a fake clock and under the default stopping
 * rule.
 */
class UnderLoadTest {
  private static final LatencyLimit LIMIT = new LatencyLimit(Map.of("p95", 50_000_000L));

  @AutoClose private final FakeRun run = new FakeRun();
  private final FakeRun.Fake a = run.a;
  private final FakeRun.Fake b = run.b;
  private final Random random = new Random(1);

  UnderLoadTest() {
    serve(a, 10);
    serve(b, 5);
  }

  /** On two processors. */
  private void serve(FakeRun.Fake fake, double millis) {
    fake.processors = new long[2];
    fake.millis = (request, value) -> millis * Math.exp(0.1 * random.nextGaussian());
  }

  private void atRate(double rate, double... weights) {
    run.workload =
        new FixedRate(FakeRun.clients(16, weights), OptionalDouble.of(rate), Pacing.Steady.POISSON);
  }

  private static ComparisonSide mix(JudgedRun judged, String variant) {
    return judged.experiments().get(0).sides().stream()
        .filter(side -> side.isMix() && side.name().equals(variant))
        .findFirst()
        .orElseThrow();
  }

  private static RatioInterval total(JudgedRun judged) {
    return judged.decisions().get(0).candidates().get(0).total().interval();
  }

  @Test
  void aClosedLoopFindsEachVariantsThroughput() {
    run.workload = new ClosedLoop(FakeRun.clients(8, 1));
    JudgedRun judged = run.run("x", a, b);

    assertThat(judged.decisions().get(0).recommended()).contains("b");
    assertThat(mix(judged, "a").rate().orElseThrow()).isCloseTo(199, within(4.0));
    assertThat(mix(judged, "b").rate().orElseThrow()).isCloseTo(398, within(8.0));
    assertThat(run.progress).endsWith("5 of 5");
  }

  @Test
  void aRateThatOneSideCannotHoldIsDecidedByThroughput() {
    atRate(300, 1);
    JudgedRun judged = run.run("x", a, b);

    assertThat(ConsoleSummary.of(judged))
        .contains("choose b", "on mix by throughput")
        .containsPattern("a was saturated, achieving (19\\d|20\\d)/s of 300/s\\.");
  }

  @Test
  void tooFewClientsForAnUnhurriedServerAreTheDriversFault() {
    run.workload = new FixedRate(FakeRun.clients(1, 1), OptionalDouble.of(150), Pacing.Steady.EVEN);

    assertThat(ConsoleSummary.of(run.run("x", a)))
        .contains("of 150/s; Shardbench's own driver was the limit");
  }

  @Test
  void aSlowCallThatEndsAfterTheBlockIsNoSaturation() {
    a.processors = new long[16];
    a.millis = (request, value) -> 400;
    atRate(10, 1);

    assertThat(mix(run.run("x", a), "a").saturated()).isFalse();
  }

  @Test
  void aStallAtTheEndOfABlockIsNoSaturation() {
    a.processors = new long[16];
    a.millis = (request, value) -> random.nextInt(30) == 0 ? 600 : 10;
    atRate(40, 1);

    assertThat(mix(run.run("x", a), "a").saturated()).isFalse();
  }

  @Test
  void aRareRequestGetsANoteAndTheMixADecision() {
    atRate(40, 9999, 1);
    JudgedRun judged = run.run("xy", a, b);

    assertThat(judged.status()).isEqualTo(Status.PASSED);
    assertThat(judged.decisions().get(0).recommended()).contains("b");
    assertThat(ConsoleSummary.of(judged))
        .contains("Too rare in the mix to be judged alone, since most rounds drew no call: y.");
    assertThat(run.elapsed()).isLessThan(Duration.ofMinutes(4));
  }

  @Test
  void aPercentileOfFewCallsIsNotGivenAndTheReasonIs() {
    run.rounds = 2;
    atRate(2, 1);
    JudgedRun judged = run.run("x", a, b);

    assertThat(mix(judged, "a").rounds().calls()).isEqualTo(12);
    assertThat(mix(judged, "a").value(Metric.P99)).isEmpty();
    assertThat(ConsoleSummary.of(judged))
        .contains("p99 needs 300 calls", "p95 needs 60 calls, and there were 12");
    assertThat(ReportPage.render(judged, false)).doesNotContain(">p99</td>");
  }

  @Test
  void theHighestRatesAreJustUnderTheCapacities() {
    run.workload = new HighestRate(FakeRun.clients(256, 1), LIMIT, Pacing.Steady.EVEN);
    JudgedRun judged = run.run("x", a, b);

    assertThat(mix(judged, "a").rate().orElseThrow()).isBetween(185.0, 202.0);
    assertThat(1 / total(judged).ratio()).isCloseTo(2, within(0.08));
    assertThat(judged.decisions().get(0).recommended()).contains("b");
  }

  @ParameterizedTest
  @CsvSource({
    "8, 5, true, rejects calls (HTTP 429) at every rate in 5 of 8 rounds",
    "5, 2, false, keeps the latency limit at no rate in 2 of 5 rounds"
  })
  void roundsWithNoRateCountAndFailAnExpectation(
      int rounds, int bad, boolean rejected, String sentence) {
    run.workload = new HighestRate(FakeRun.clients(256, 1), LIMIT, Pacing.Steady.EVEN);
    run.rounds = rounds;
    run.expectations = List.of(new Expectation.Limit("mix", "a", Metric.HIGHEST_RATE, 10.0, null));
    AtomicInteger ended = new AtomicInteger();
    run.afterRound = ended::incrementAndGet;
    a.millis =
        (request, value) -> {
          if (ended.get() >= rounds - bad && rejected) {
            throw new CallException(new Problem(Problem.Kind.OVERLOADED, "HTTP 429"));
          }
          return ended.get() < rounds - bad ? 10 : 80;
        };
    JudgedRun judged = run.run("x", a);

    assertThat(mix(judged, "a").measurement().samples()).hasSize(rounds);
    assertThat(mix(judged, "a").rate().orElse(0)).isLessThan(130);
    assertThat(judged.status()).isEqualTo(Status.EXPECTATION_FAILED);
    assertThat(ConsoleSummary.of(judged)).contains(sentence);
  }

  @Test
  void aHighestRateFromOneRoundIsNotGiven() {
    run.workload = new HighestRate(FakeRun.clients(256, 1), LIMIT, Pacing.Steady.EVEN);
    run.budget = Duration.ofSeconds(5);
    JudgedRun judged = run.run("x", a);

    assertThat(mix(judged, "a").rate()).isEmpty();
    assertThat(ConsoleSummary.of(judged))
        .contains("has no highest rate yet, since that needs two rounds and it had one");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 600})
  void aWriteRateThatCannotBeHeldIsInvalidAndSaysWhatTheServerTook(int budgetSeconds) {
    atRate(40, 1);
    run.budget = Duration.ofSeconds(budgetSeconds);
    run.loadBlock = Duration.ofSeconds(1);
    a.write(10, () -> 400);
    JudgedRun judged = run.run("x", a);

    assertThat(judged.status()).isEqualTo(Status.INVALID);
    assertThat(ConsoleSummary.of(judged))
        .containsPattern(
            "! On x, a (has no timed calls: the writes fell behind, at|failed: the write rate cannot be held.* took) 2\\.[2-5]/s")
        .doesNotContain("writes 10");
  }

  @Test
  void oneBlockWhoseWritesFellBehindIsDiscardedWithANote() {
    atRate(40, 1);
    run.rounds = 8;
    AtomicInteger ended = new AtomicInteger();
    run.afterRound = ended::incrementAndGet;
    a.write(100, () -> ended.get() == 3 ? 300 : 5);
    JudgedRun judged = run.run("x", a);

    assertThat(judged.status()).isEqualTo(Status.PASSED);
    assertThat(mix(judged, "a").value(Metric.WRITE_RATE).orElseThrow()).isCloseTo(100, within(1.0));
    assertThat(mix(judged, "a").values().get("visibility")).isCloseTo(0.5e9, within(0.1e9));
    assertThat(ConsoleSummary.of(judged)).contains("the writes fell behind in 1 of 8 rounds");
  }

  @Test
  void theTimedCallsOfABlockWithWritesDoNotRepeatItsLeadIn() {
    atRate(40, 1);
    run.rounds = 2;
    run.values = 1_000_000;
    a.write(100, () -> 5);
    run.run("x", a);

    List<FakeRun.Event> last =
        run.events.subList(
            run.events.lastIndexOf(new FakeRun.Event("copy", "a", "", "")) + 1, run.events.size());
    assertThat(last).hasSize(150).doesNotHaveDuplicates();
  }
}
