package dev.shardbench.ci.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.text.ConsoleSummary;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Status;
import dev.shardbench.reports.verdict.Verdict;
import dev.shardbench.workloads.run.Session;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * What happens around the rounds: variants that come and go, saving, and a machine or cluster that
 * changes.
 */
class SessionTest {
  @AutoClose private final FakeRun run = new FakeRun();
  private final FakeRun.Fake a = run.a;
  private final FakeRun.Fake b = run.b;
  private final FakeRun.Fake c = run.new Fake("c");
  private final Random random = new Random(1);

  SessionTest() {
    run.values = 1;
    run.logsCalls = false;
    b.millis = (request, value) -> 10 * Math.exp(0.05 * random.nextGaussian());
  }

  private List<String> onDisk() {
    return run.events.stream().map(each -> each.what() + " " + each.who()).toList();
  }

  @Test
  void variantsAreAddedDroppedAndBuiltAgain() {
    Stream.of(a, b, c).forEach(each -> each.loadApart(Duration.ofSeconds(1)));
    try (Session session = run.open(run.experiment("x", a, b))) {
      session.add(run.experiment("x", a, b));
      session.measure(2);
      session.drop(List.of("b"));
      session.add(run.experiment("x", a, c));
      session.reload();
      session.measure(run.rule());

      assertThat(run.judge(session.record(null)).comparisons())
          .extracting(each -> each.pair() + " " + each.verdict())
          .containsExactly("[c, a] EQUIVALENT");
    }
    assertThat(onDisk())
        .startsWith(
            "build a",
            "build b",
            "delete b",
            "build c",
            "delete a",
            "build a",
            "delete c",
            "build c");
  }

  @Test
  void theNextPointOfASweepKeepsWhatItSharesAndDeletesTheRestBeforeItBuilds() {
    Stream.of(a, b, c).forEach(each -> each.loadApart(Duration.ofSeconds(1)));
    run.rounds = 2;
    run.run("x", b, a);
    run.run("x", c, a);

    assertThat(onDisk()).containsExactly("build b", "build a", "delete b", "build c");
  }

  @Test
  void theRecordIsSavedEveryMinuteAndShowsItsRatiosSoFar() {
    run.rounds = 250;
    run.run("x", a, b);

    assertThat(run.saved).hasSize((int) run.elapsed().toMinutes()).hasSize(3);
    JudgedRun judged = run.judge(run.saved.get(0));
    assertThat(judged.status()).isEqualTo(Status.INTERRUPTED);
    assertThat(judged.comparisons().get(0).verdict()).isEqualTo(Verdict.UNFINISHED);
    assertThat(judged.comparisons().get(0).outcome().interval().ratio())
        .isCloseTo(0.5, within(0.01));
    assertThat(judged.decisions().get(0).recommended()).isEmpty();
    assertThat(ConsoleSummary.of(judged))
        .containsPattern("ended early; b so far has 0\\.50\\d× the time per call of a on x");
  }

  @Test
  void twoServersThatAreNeverRestartedGetTheSpreadBetweenLaunchesAndTheDecisionSaysHowTheyDiffer() {
    a.server = run.new FakeJvm("started");
    b.url = URI.create("http://elsewhere");
    b.millis = (request, value) -> 19;
    run.others = 0.45;
    run.steal = 0.12;
    JudgedRun judged = run.run("x", a, b);

    assertThat(judged.comparisons().get(0).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(judged.comparisons().get(0).outcome().interval().halfWidth())
        .isCloseTo(1.96 * 0.03, within(0.001));
    assertThat(run.elapsed()).isLessThan(Duration.ofMinutes(1));
    assertThat(ConsoleSummary.of(judged))
        .contains(
            "they ran on two servers that were never restarted, and which differ in address and heap; the machine was busy.",
            "other processes used 45% of its processors, and its host took 12% of the processors' time (steal)",
            "a wider 'margin' may settle it");
  }

  @Test
  void aQuietMachineIsRecordedAndNotMentioned() {
    run.others = 0.02;
    JudgedRun judged = run.run("x", a, b);

    assertThat(judged.run().experiments().get(0).hostLoad().others()).isCloseTo(0.02, within(1e-6));
    assertThat(ConsoleSummary.of(judged)).doesNotContain("busy");
  }

  @Test
  void noRatioSpansANodeThatJoins() {
    run.rounds = 40;
    BooleanSupplier joined = () -> run.elapsed().toSeconds() >= 25;
    a.url = URI.create("http://cluster");
    b.url = a.url;
    a.changedNodes =
        () -> Optional.of("the nodes went from 1 to 2").filter(any -> joined.getAsBoolean());
    b.millis = (request, value) -> joined.getAsBoolean() ? 200 : 10;
    JudgedRun judged = run.run("x", a, b);

    Comparison comparison = judged.comparisons().get(0);
    assertThat(comparison.outcome().interval().ratio()).isCloseTo(0.5, within(1e-9));
    assertThat(comparison.variant().value(Metric.P99).orElseThrow()).isLessThan(11e6);
    assertThat(comparison.variant().rounds().count(Sample.Outcome.CLUSTER_CHANGED)).isPositive();
    assertThat(ConsoleSummary.of(judged))
        .contains("Measuring ended early, since the nodes went from 1 to 2");
  }
}
