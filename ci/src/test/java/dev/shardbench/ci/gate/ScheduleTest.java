package dev.shardbench.ci.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardbench.ci.gate.FakeRun.Event;
import dev.shardbench.ci.gate.FakeRun.Fake;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.text.ConsoleSummary;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.workloads.targets.CallException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Which calls are made when. */
class ScheduleTest {
  @AutoClose private final FakeRun run = new FakeRun();
  private final List<Event> events = run.events;
  private final Fake a = run.a;
  private final Fake b = run.b;
  private final Fake c = run.new Fake("c");

  ScheduleTest() {
    run.rounds = 6;
  }

  private static Measurement measured(JudgedRun judged, int request, int variant) {
    return judged.run().experiments().get(0).requests().get(request).measurements().get(variant);
  }

  /** How often each variant has each position, in the groups of three that the events form. */
  private static Collection<Long> positions(List<Event> turns) {
    return IntStream.range(0, turns.size())
        .boxed()
        .collect(Collectors.groupingBy(i -> turns.get(i).who() + i % 3, Collectors.counting()))
        .values();
  }

  private List<Event> only(String what) {
    return events.stream().filter(event -> event.what().equals(what)).toList();
  }

  @Test
  void variantsTakeTurnsCallByCallOnTheSameValues() {
    run.run("x", a, b, c);

    assertThat(events).hasSizeGreaterThan(6 * 3 * 20);
    for (int i = 0; i < events.size(); i += 3) {
      assertThat(events.subList(i, i + 3))
          .extracting(Event::who)
          .containsExactlyInAnyOrder("a", "b", "c");
      assertThat(events.subList(i, i + 3))
          .extracting(Event::value)
          .containsOnly(events.get(i).value());
    }
    assertThat(positions(events))
        .hasSize(9)
        .allSatisfy(count -> assertThat(count / (events.size() / 9.0)).isBetween(0.93, 1.07));
  }

  @Test
  void forksTakeTurnsInShortSlicesAndAreReplacedThreeTimes() {
    FakeRun.FakeJvm fork = run.new FakeJvm("fork");
    for (Fake each : List.of(a, b, c)) {
      each.fork = fork;
      each.millis = (request, value) -> 5;
    }
    JudgedRun judged = run.run("xy", a, b, c);

    List<Event> calls = only("call");
    // A variant that ends one turn and begins the next has two slices of three calls in a row.
    for (int i = 0; i + 7 <= calls.size(); i++) {
      assertThat(calls.subList(i, i + 7).stream().map(Event::who).distinct()).hasSizeGreaterThan(1);
    }
    assertThat(fork.starts).isEqualTo(3);
    assertThat(measured(judged, 1, 1).samples())
        .extracting(Sample::launch)
        .containsExactly(1, 1, 2, 2, 3, 3);
    assertThat(measured(judged, 0, 1).sampling()).containsExactly(Map.entry("a", Sampling.FORKS));
    assertThat(judged.run().experiments().get(0).stopping())
        .isEqualTo(new Stopping(Stopping.Rule.FIXED_ROUNDS, 6, null));
  }

  @Test
  void aFastVariantInAForkGetsAsMuchTimeAndTheSameMix() {
    a.fork = run.new FakeJvm("one");
    b.fork = run.new FakeJvm("other");
    a.millis = (request, value) -> 10 + value % 7;
    b.millis = (request, value) -> (10 + value % 7) / 100.0;
    JudgedRun judged = run.run("x", a, b);

    assertThat(measured(judged, 0, 1).samples()).allMatch(sample -> sample.calls() > 2000);
    assertThat(judged.comparisons().get(0).outcome().interval().ratio())
        .isCloseTo(0.01, within(1e-6));
  }

  @Test
  void aRoundInAForkIsCutShortWhenItsCallsBecomeFarSlower() {
    run.values = 1;
    a.fork = run.new FakeJvm("fork");
    b.fork = a.fork;
    a.millis = (request, value) -> 1;
    b.millis = (request, value) -> 1;
    run.afterRound = () -> b.millis = (request, value) -> 200;

    List<Sample> samples = measured(run.run("x", a, b), 0, 1).samples();

    assertThat(samples.get(0).calls()).isEqualTo(400);
    assertThat(samples.get(1).calls()).isLessThan(80);
    assertThat(samples.get(1).value(Metric.TIME)).isEqualTo(200e6);
  }

  @Test
  void aSampleCountsEveryCallOfARareStratum() {
    run.values = 100;
    a.millis = (request, value) -> 400;
    b.millis = (request, value) -> value == 7 ? 4000 : 400;

    assertThat(measured(run.run("x", a, b), 0, 1).samples())
        .extracting(Sample::calls)
        .containsOnly(2L);
  }

  @Test
  void eachRoundHasNewValues() {
    Stream.of(a, b).forEach(each -> each.millis = (request, value) -> 400);
    run.run("x", a, b);

    assertThat(
            events.subList(events.size() - 12, events.size()).stream().map(Event::value).distinct())
        .hasSize(6);
  }

  @Test
  void noRoundBeginsUntilTheCompilerIsQuietHoweverFlatTheTimes() {
    FakeRun.FakeJvm fork = run.new FakeJvm("fork");
    fork.compiling = Duration.ofSeconds(6);
    a.fork = fork;
    b.fork = fork;
    a.millis = (request, value) -> 1;
    b.millis = (request, value) -> fork.isCompiling() ? 5 : 1;
    JudgedRun judged = run.run("x", a, b);

    assertThat(measured(judged, 0, 1).samples())
        .extracting(sample -> sample.value(Metric.TIME))
        .containsOnly(1e6);
    assertThat(measured(judged, 0, 1).notes()).isEmpty();
  }

  @Test
  void variantsThatNeedOtherSettingsOnOneClusterGetBlocksOfTheirOwn() {
    a.state = Map.of("cluster", "on");
    b.state = Map.of("cluster", "off");
    Stream.of(a, b).forEach(each -> each.millis = (request, value) -> 2);
    run.run("x", a, b);

    long changes =
        IntStream.range(1, events.size())
            .filter(i -> !events.get(i).who().equals(events.get(i - 1).who()))
            .count();
    assertThat(changes).isPositive().isLessThanOrEqualTo(events.size() / 20);
  }

  @Test
  void twoServersAreRestartedAndWarmedForEachLaunch() {
    run.restarts = 3;
    a.server = run.new FakeJvm("first");
    b.server = run.new FakeJvm("second");
    b.server.compiling = Duration.ofSeconds(5);
    b.millis = (request, value) -> b.server.isCompiling() ? 40 : 20;
    JudgedRun judged = run.run("x", a, b);

    assertThat(only("restart"))
        .extracting(Event::who)
        .containsExactly("second", "first", "second", "first", "second", "first");
    assertThat(events.get(0).what()).isEqualTo("restart");
    assertThat(measured(judged, 0, 1).samples())
        .extracting(Sample::launch)
        .containsExactly(1, 1, 2, 2, 3, 3);
    assertThat(measured(judged, 0, 1).sampling()).containsEntry("a", Sampling.RESTARTS);
    assertThat(judged.comparisons().get(0).outcome().interval().high()).isEqualTo(1);
  }

  @Test
  void aSharedServerIsNeverRestarted() {
    a.server = run.new FakeJvm("one");
    b.server = a.server;
    JudgedRun judged = run.run("x", a, b);

    assertThat(events).extracting(Event::what).containsOnly("call");
    assertThat(measured(judged, 0, 1).sampling()).containsEntry("a", Sampling.ONE_SERVER);
  }

  @Test
  void timesThatKeepFallingEndTheWarmUpAtItsLimitWithANoteBesideTheRatio() {
    run.values = 1;
    b.millis = (request, value) -> Math.max(1, 2000 * Math.exp(-run.clock.now / 10e9));
    JudgedRun judged = run.run("x", a, b);

    assertThat(measured(judged, 0, 0).notes()).isEmpty();
    assertThat(ConsoleSummary.of(judged)).contains("b: It was not yet warm");
  }

  @Test
  void aFailedCallEndsItsOwnCaseAlone() {
    run.values = 3;
    b.millis =
        (request, value) -> {
          if (request.equals("y") && run.clock.now > Duration.ofSeconds(16).toNanos()) {
            throw CallException.failed("HTTP 429");
          }
          return 20;
        };
    JudgedRun judged = run.run("xy", a, b);

    assertThat(measured(judged, 1, 1).problem().message()).isEqualTo("HTTP 429");
    assertThat(measured(judged, 1, 1).samples())
        .hasSizeBetween(2, 6)
        .last()
        .extracting(Sample::outcome)
        .isEqualTo(Sample.Outcome.FAILED);
    assertThat(List.of(measured(judged, 0, 0), measured(judged, 0, 1), measured(judged, 1, 0)))
        .allMatch(each -> each.samples().size() == 6 && each.problem() == null);
    assertThat(measured(judged, 0, 0).calls())
        .isNotEmpty()
        .allMatch(call -> call.matches("x \\?\n-- with \\[\\d+]"));
  }
}
