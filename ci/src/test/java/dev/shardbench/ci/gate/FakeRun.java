package dev.shardbench.ci.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Machine;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Settling;
import dev.shardbench.reports.verdict.TimedGate;
import dev.shardbench.workloads.answers.AnswerRules;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.OwnData;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Planted;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.Operation;
import dev.shardbench.workloads.operation.SqlOperation;
import dev.shardbench.workloads.run.ExperimentSession;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Jvm;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Progress;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Server;
import dev.shardbench.workloads.targets.Target;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole experiments on fake drivers, whose calls only move a fake clock. */
final class FakeRun implements Progress {
  private static final long MILLISECOND = 1_000_000;
  private static final byte[] RESPONSE = "{\"columns\": [\"n\"], \"rows\": [[1]]}".getBytes(UTF_8);
  private static final GateTerms.Timed TERMS =
      new GateTerms.Timed("base", false, List.of(), List.of(), List.of(), List.of());

  /** {@code value} is the call's parameter. */
  record Event(String what, String who, String request, String value) {}

  final List<Event> events = new ArrayList<>();
  final List<String> progress = new ArrayList<>();
  long now;
  long seed = 1;
  boolean gate;
  Integer rounds;
  Integer restarts;
  Duration budget = Duration.ofMinutes(10);

  /** How many values the parameter has. */
  int values = 1000;

  List<Expectation> expectations = List.of();
  Runnable afterRound = () -> {};

  /** A server or a fork. It compiles for a while after each start. */
  final class FakeJvm implements Server {
    private final String name;
    private long busyNanos;
    Duration compiling = Duration.ZERO;
    int starts;

    FakeJvm(String name) {
      this.name = name;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public void restart() {
      events.add(new Event("restart", name, "", ""));
      starts += busyNanos == 0 ? 0 : 1;
      busyNanos = 0;
    }

    boolean isCompiling() {
      return busyNanos < compiling.toNanos();
    }

    @Override
    public OptionalLong compileNanos() {
      return OptionalLong.of(Math.min(busyNanos, compiling.toNanos()));
    }

    @Override
    public Optional<String> ending() {
      return Optional.empty();
    }
  }

  private final LoadedData sharedData = new LoadedData(() -> {}, null, Duration.ZERO);

  final class Fake implements Target, Deployment, Driver {
    final String name;

    /** By request and parameter value. */
    ToDoubleBiFunction<String, Integer> millis = (request, value) -> 20;

    FakeJvm server;
    FakeJvm fork;
    Map<String, String> state = Map.of();
    LoadedData data = sharedData;
    int reloads;

    Fake(String name) {
      this.name = name;
    }

    void loadApart(Duration loadTime) {
      Runnable reload =
          () -> {
            reloads++;
            now += loadTime.toNanos();
          };
      data = new LoadedData(() -> {}, reload, loadTime);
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
    public LoadedData data(Call call) {
      return data;
    }

    @Override
    public Optional<Server> server() {
      return Optional.ofNullable(server);
    }

    @Override
    public Session open() {
      return (call, profile) -> {
        long nanos = nanos(call);
        now += profile ? 2 * nanos : nanos;
        return new Reply(RESPONSE, nanos, Map.of(), List.of());
      };
    }

    @Override
    public Supplier<Client> prepare(List<Call> calls) {
      return () -> position -> time(calls.get(position));
    }

    @Override
    public Optional<Jvm> fork() {
      return Optional.ofNullable(fork);
    }

    @Override
    public boolean usesServer() {
      return fork == null;
    }

    @Override
    public Map<?, ?> sharedState() {
      return state;
    }

    private long nanos(Call call) {
      return (long)
          (millis.applyAsDouble(request(call), call.body().path(1).asInt()) * MILLISECOND);
    }

    private long time(Call call) {
      events.add(new Event("call", name, request(call), call.body().path(1).asText()));
      long nanos = nanos(call);
      now += nanos;
      FakeJvm jvm = fork == null ? server : fork;
      if (jvm != null) {
        jvm.busyNanos += nanos;
      }
      return nanos;
    }

    private static String request(Call call) {
      return call.body().path(0).asText().substring(0, 1);
    }
  }

  final Fake a = new Fake("a");
  final Fake b = new Fake("b");

  JudgedRun run(String requests, Fake... fakes) {
    try (Resources resources = new Resources(this)) {
      return run(resources, requests, fakes);
    }
  }

  /** The first variant is the baseline. Each letter of {@code requests} names one. */
  JudgedRun run(Resources resources, String requests, Fake... fakes) {
    RunOptions options = new RunOptions(seed, false, null, null, false, gate, null, false, "test");
    Settling settling =
        new Settling(gate ? new TimedGate(TERMS, JudgingRules.current(false)) : null);
    ExperimentRun run =
        new ExperimentSession(experiment(requests, fakes), options, settling::states)
            .run(resources, Instant.EPOCH, () -> now);
    return JudgedRun.of(
        new RunRecord(
            RunRecord.FORMAT_VERSION,
            "test",
            Instant.EPOCH.toString(),
            seed,
            false,
            "test",
            new Machine("Linux", "fake", 2, 1, "Java"),
            List.of(run),
            gate ? TERMS : null,
            List.of(),
            JudgingRules.current(false)));
  }

  private Experiment experiment(String requests, Fake... fakes) {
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
                        Planted.NOTHING,
                        null,
                        false))
            .toList();
    List<Request> asked = new ArrayList<>();
    for (String name : requests.split("", requests.length())) {
      String text = values == 1 ? name : name + " {{n}}";
      Call call =
          new Call(
              SqlOperation.INSTANCE,
              List.of(),
              Map.of(),
              JsonNodeFactory.instance.arrayNode().add(text),
              1000);
      asked.add(
          new Request(
              name,
              "here",
              variants.stream().collect(Collectors.toMap(Variant::name, any -> call)),
              values == 1 ? Set.of() : Set.of("n"),
              AnswerRules.NONE,
              null,
              null));
    }
    Parameter n =
        new Parameter(
            "here",
            new Parameter.Listed(
                IntStream.range(0, values).<JsonNode>mapToObj(IntNode::valueOf).toList()),
            null);
    return new Experiment(
        "e",
        "e",
        null,
        null,
        null,
        false,
        0.05,
        budget,
        rounds,
        restarts,
        null,
        Map.of(),
        variants,
        values == 1 ? Map.of() : Map.of("n", n),
        asked,
        expectations,
        List.of(),
        List.of());
  }

  @Override
  public void experimentBegan(String title, int number, int experiments) {}

  @Override
  public void step(String doing) {}

  @Override
  public void roundEnded(int round, int rounds, Duration timeLeft) {
    afterRound.run();
  }

  @Override
  public void settled(int settled, int comparisons, Duration budgetLeft) {
    progress.add(settled + " of " + comparisons + (budgetLeft.isZero() ? "" : ", time left"));
  }
}
