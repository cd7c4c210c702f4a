package dev.shardbench.ci.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.verdict.GateCheck;
import dev.shardbench.reports.verdict.TimedGate;
import dev.shardbench.workloads.answers.AnswerRules;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.OwnData;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.StoppingRule;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.Operation;
import dev.shardbench.workloads.operation.SqlOperation;
import dev.shardbench.workloads.run.ExperimentSession;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Progress;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Server;
import dev.shardbench.workloads.targets.Target;
import dev.shardbench.workloads.targets.Timing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Fork;

/** The schedule, seen through fake drivers whose calls only move a fake clock. */
class ScheduleTest {
  private static final long MILLISECOND = 1_000_000;
  private static final RunOptions OPTIONS = new RunOptions(1, false, null, false, false, "test");
  private static final Progress SILENT =
      new Progress() {
        @Override
        public void experimentBegan(String title, int number, int experiments) {}

        @Override
        public void step(String doing) {}

        @Override
        public void roundEnded(int round, int rounds, Duration timeLeft) {}
      };

  /** {@code value} is the call's parameter. */
  private record Event(String what, String who, String request, String value) {}

  private final List<Event> events = new ArrayList<>();
  private long now;

  private final class FakeServer implements Server {
    private final String name;

    FakeServer(String name) {
      this.name = name;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public void restart() {
      events.add(new Event("restart", name, "", ""));
    }

    @Override
    public Optional<String> ending() {
      return Optional.empty();
    }
  }

  private final class Fake implements Target, Deployment, Driver, Driver.Fork {
    private final String name;
    private ToLongFunction<String> millis = request -> 20;
    private Server server;
    private boolean forked;
    private Map<String, String> state = Map.of();

    Fake(String name) {
      this.name = name;
    }

    @Override
    public boolean supports(Operation operation) {
      return true;
    }

    @Override
    public Description describe() {
      return new Description("fake", Map.of(), List.of());
    }

    @Override
    public Deployment deploy(DeploymentPlan plan, Resources resources) {
      return this;
    }

    @Override
    public Driver driver(Call call) {
      return this;
    }

    @Override
    public Optional<Server> server() {
      return Optional.ofNullable(server);
    }

    @Override
    public Session open() {
      byte[] response = "{\"columns\": [\"n\"], \"rows\": [[1]]}".getBytes(UTF_8);
      return (call, profile) -> new Reply(response, 20 * MILLISECOND, Map.of(), List.of());
    }

    @Override
    public Supplier<Client> prepare(List<Call> calls) {
      return () -> position -> make("call", calls.get(position));
    }

    @Override
    public Optional<Fork> fork() {
      return forked ? Optional.of(this) : Optional.empty();
    }

    @Override
    public Timing time(List<Call> calls, Duration warmUp, Duration length, double extraWork) {
      Histogram nanos = Timing.newHistogram();
      nanos.recordValue(make("fork", calls.get(0)));
      return new Timing(nanos.getMean(), nanos, null, 0, null, Map.of());
    }

    @Override
    public boolean usesServer() {
      return false;
    }

    @Override
    public Map<?, ?> sharedState() {
      return state;
    }

    private long make(String what, Call call) {
      String request = call.body().path(0).asText().substring(0, 1);
      events.add(new Event(what, name, request, call.body().path(1).asText()));
      long nanos = millis.applyAsLong(request) * MILLISECOND;
      now += nanos;
      return nanos;
    }
  }

  private final Fake a = new Fake("a");
  private final Fake b = new Fake("b");
  private final Fake c = new Fake("c");

  /** The first variant is the baseline. Each letter of {@code requests} names one. */
  private ExperimentRun run(StoppingRule rule, String requests, Fake... fakes) {
    List<Variant> variants =
        Stream.of(fakes)
            .map(
                fake ->
                    new Variant(
                        fake.name,
                        "here",
                        fake == fakes[0] ? List.of() : List.of(fakes[0].name),
                        fake,
                        new OwnData(Map.of(), Map.of()),
                        null,
                        0))
            .toList();
    List<Request> asked = new ArrayList<>();
    for (String name : requests.split("", requests.length())) {
      Call call =
          new Call(
              SqlOperation.INSTANCE,
              List.of(),
              Map.of(),
              JsonNodeFactory.instance.arrayNode().add(name + " {{n}}"),
              1000);
      asked.add(
          new Request(
              name,
              "here",
              variants.stream().collect(Collectors.toMap(Variant::name, any -> call)),
              Set.of("n"),
              AnswerRules.NONE,
              null));
    }
    Parameter n =
        new Parameter(
            "here",
            new Parameter.Listed(
                IntStream.range(0, 1000).<JsonNode>mapToObj(IntNode::valueOf).toList()),
            null);
    Experiment experiment =
        new Experiment(
            "e",
            "e",
            null,
            null,
            null,
            false,
            0.05,
            6,
            3,
            null,
            Map.of(),
            variants,
            Map.of("n", n),
            asked,
            List.of(),
            List.of());
    try (Resources resources = new Resources(SILENT)) {
      return new ExperimentSession(experiment, OPTIONS, rule)
          .run(resources, Instant.EPOCH, () -> now);
    }
  }

  private static Measurement measured(ExperimentRun run, int request, int variant) {
    return run.requests().get(request).measurements().get(variant);
  }

  /** How often each variant has each position, in the groups of this size that the events form. */
  private Collection<Long> positions(int size) {
    return IntStream.range(0, events.size())
        .boxed()
        .collect(Collectors.groupingBy(i -> events.get(i).who() + i % size, Collectors.counting()))
        .values();
  }

  @Test
  void variantsTakeTurnsCallByCallOnTheSameValues() {
    run(StoppingRule.FIXED_ROUNDS, "x", a, b, c);

    assertThat(events).hasSizeGreaterThan(6 * 3 * 20);
    for (int i = 0; i < events.size(); i += 3) {
      assertThat(events.subList(i, i + 3))
          .extracting(Event::who)
          .containsExactlyInAnyOrder("a", "b", "c");
      assertThat(events.subList(i, i + 3))
          .extracting(Event::value)
          .containsOnly(events.get(i).value());
    }
    assertThat(positions(3))
        .hasSize(9)
        .allSatisfy(count -> assertThat(count / (events.size() / 9.0)).isBetween(0.93, 1.07));
  }

  @Test
  void forksTakeEveryPositionEquallyOftenAndEachRoundHasNewValues() {
    Stream.of(a, b, c).forEach(fake -> fake.forked = true);

    ExperimentRun run = run(StoppingRule.FIXED_ROUNDS, "x", a, b, c);

    assertThat(positions(3)).hasSize(9).containsOnly(2L);
    assertThat(events.stream().map(Event::value).distinct()).hasSize(6);
    assertThat(measured(run, 0, 1).sampling()).containsExactly(Map.entry("a", Sampling.FORKS));
    assertThat(run.stopping()).isEqualTo(new Stopping(Stopping.Rule.FIXED_ROUNDS, 6));
  }

  @Test
  void variantsThatNeedOtherSettingsOnOneClusterGetBlocksOfTheirOwn() {
    a.state = Map.of("cluster", "on");
    b.state = Map.of("cluster", "off");

    run(StoppingRule.FIXED_ROUNDS, "x", a, b);

    long changes =
        IntStream.range(1, events.size())
            .filter(i -> !events.get(i).who().equals(events.get(i - 1).who()))
            .count();
    assertThat(changes).isPositive().isLessThanOrEqualTo(events.size() / 20);
  }

  @Test
  void twoServersAreRestartedAndWarmedForEachLaunch() {
    a.server = new FakeServer("first");
    b.server = new FakeServer("second");

    ExperimentRun run = run(StoppingRule.FIXED_ROUNDS, "x", a, b);

    assertThat(events)
        .filteredOn(event -> event.what().equals("restart"))
        .extracting(Event::who)
        .containsExactly("second", "first", "second", "first", "second", "first");
    assertThat(events.get(0).what()).isEqualTo("restart");
    assertThat(measured(run, 0, 1).samples())
        .extracting(Sample::launch)
        .containsExactly(1, 1, 2, 2, 3, 3);
    assertThat(measured(run, 0, 1).sampling()).containsEntry("a", Sampling.RESTARTS);
    assertThat(Duration.ofNanos(now)).isGreaterThan(Duration.ofSeconds(3 * 10));
  }

  @Test
  void aSharedServerIsNeverRestarted() {
    a.server = new FakeServer("one");
    b.server = a.server;

    ExperimentRun run = run(StoppingRule.FIXED_ROUNDS, "x", a, b);

    assertThat(events).extracting(Event::what).containsOnly("call");
    assertThat(measured(run, 0, 1).sampling()).containsEntry("a", Sampling.ONE_SERVER);
  }

  @Test
  void timesThatKeepFallingEndTheWarmUpAtItsLimitWithANote() {
    b.millis = request -> Math.max(1, (long) (2000 * Math.exp(-now / 10e9)));

    ExperimentRun run = run(StoppingRule.FIXED_ROUNDS, "x", a, b);

    assertThat(measured(run, 0, 0).notes()).isEmpty();
    assertThat(measured(run, 0, 1).notes()).singleElement().asString().contains("had not settled");
  }

  @Test
  void aGateMeasuresAgainOnlyWhatIsInDoubtAndKeepsTheFirstSamples() {
    b.millis = request -> request.equals("y") ? 26 : 20;
    TimedGate gate =
        new TimedGate(
            new GateTerms.Timed("base", false, List.of(), List.of(), List.of(), List.of()),
            JudgingRules.current(false));

    ExperimentRun run = run(new TwoStages(gate, 2, any -> true, SILENT), "xy", a, b);

    for (int variant = 0; variant < 2; variant++) {
      assertThat(measured(run, 0, variant).samples())
          .extracting(Sample::stage)
          .hasSize(6)
          .containsOnly(1);
      assertThat(
              measured(run, 1, variant).samples().stream()
                  .collect(Collectors.groupingBy(Sample::stage, Collectors.counting())))
          .isEqualTo(Map.of(1, 6L, 2, 12L));
    }
    assertThat(gate.compare(run, 2))
        .extracting(each -> gate.check(each).result())
        .containsExactly(GateCheck.Result.PASSED, GateCheck.Result.FAILED);
  }

  @Test
  void aFailedCallEndsItsOwnCaseAlone() {
    b.millis =
        request -> {
          if (request.equals("y") && now > Duration.ofSeconds(13).toNanos()) {
            throw CallException.failed("HTTP 429");
          }
          return 20;
        };

    ExperimentRun run = run(StoppingRule.FIXED_ROUNDS, "xy", a, b);

    assertThat(measured(run, 1, 1).problem().message()).isEqualTo("HTTP 429");
    assertThat(measured(run, 1, 1).samples()).hasSizeBetween(1, 5);
    assertThat(List.of(measured(run, 0, 0), measured(run, 0, 1), measured(run, 1, 0)))
        .allMatch(each -> each.samples().size() == 6 && each.problem() == null);
    assertThat(measured(run, 0, 0).calls())
        .hasSize(3)
        .allMatch(call -> call.matches("x \\?\n-- with \\[\\d+]"));
  }
}
