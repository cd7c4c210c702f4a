package dev.shardbench.ci.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.Host;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Timeline;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Settling;
import dev.shardbench.reports.verdict.TimedGate;
import dev.shardbench.workloads.answers.AnswerRules;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.OwnData;
import dev.shardbench.workloads.experiment.Parameter;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.Workload;
import dev.shardbench.workloads.measure.load.ErrorLimit;
import dev.shardbench.workloads.measure.load.LoadWorkload;
import dev.shardbench.workloads.measure.rounds.Rounds;
import dev.shardbench.workloads.measure.stopping.StoppingRule;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.Operation;
import dev.shardbench.workloads.operation.SqlOperation;
import dev.shardbench.workloads.operation.WriteMix;
import dev.shardbench.workloads.provision.MachineTimes;
import dev.shardbench.workloads.run.RunContext;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.run.Runner;
import dev.shardbench.workloads.run.Session;
import dev.shardbench.workloads.targets.Deployment;
import dev.shardbench.workloads.targets.DeploymentPlan;
import dev.shardbench.workloads.targets.Driver;
import dev.shardbench.workloads.targets.Jvm;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Progress;
import dev.shardbench.workloads.targets.Resources;
import dev.shardbench.workloads.targets.Server;
import dev.shardbench.workloads.targets.Target;
import dev.shardbench.workloads.targets.WriteDriver;
import dev.shardbench.workloads.targets.WritePlan;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Whole experiments on fake drivers, whose calls only move a fake clock. */
final class FakeRun implements Progress, AutoCloseable {
  private static final long MILLISECOND = 1_000_000;
  private static final long SECOND = 1000 * MILLISECOND;

  private static final GateTerms.Timed TERMS =
      new GateTerms.Timed("base", false, List.of(), List.of(), List.of(), List.of());

  /** {@code value} is the call's parameter. */
  record Event(String what, String who, String request, String value) {}

  final List<Event> events = new ArrayList<>();
  final List<String> progress = new ArrayList<>();
  final List<String> steps = new ArrayList<>();
  final List<ExperimentRun> saved = new ArrayList<>();
  final FakeClock clock = new FakeClock();
  final Resources resources;
  long seed = 1;
  boolean quick;
  Workload workload = new Rounds();
  Duration loadBlock;
  String response = "{\"columns\": [\"n\"], \"rows\": [[1]]}";

  /** The share of the machine that others use, and that its host takes. */
  double others;

  double steal;

  /** Whether calls are added to the events. */
  boolean logsCalls = true;

  boolean gate;
  Integer rounds;
  Integer restarts;
  Duration budget = Duration.ofMinutes(10);

  /** How many values the parameter has. */
  int values = 1000;

  /** Whether each request has a parameter of its own, as the shapes of a log do. */
  boolean ownParameters;

  List<Expectation> expectations = List.of();
  Runnable afterRound = () -> {};

  FakeRun() {
    resources = new Resources(this);
  }

  /** One of many that share a temporary folder, and so is not closed. */
  FakeRun(Resources shared) {
    resources = shared;
  }

  /** A server or a fork. It compiles for a while after each start. */
  final class FakeJvm implements Server {
    private final String name;
    private long busyNanos;
    Duration compiling = Duration.ZERO;
    Duration starting = Duration.ZERO;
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
      clock.now += starting.toNanos();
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

  final class Fake implements Target, Deployment, Driver {
    final String name;

    /** By request and parameter value. */
    ToDoubleBiFunction<String, Integer> millis = (request, value) -> 20;

    FakeJvm server;
    FakeJvm fork;
    Map<String, String> state = Map.of();
    LoadedData data = LoadedData.NONE;
    int reloads;
    boolean onDisk;
    private boolean built;
    URI url;
    Supplier<Optional<String>> changedNodes = Optional::empty;
    WriteDriver writer = new WriteDriver.None(this);
    Supplier<Map<Timeline.Statistic, Double>> statistics;

    /** When each of its processors is free. Calls queue for them. */
    long[] processors = new long[1024];

    Fake(String name) {
      this.name = name;
    }

    void loadApart(Duration loadTime) {
      data =
          LoadedData.of(
              () -> {
                reloads += built ? 1 : 0;
                built = true;
                onDisk = true;
                events.add(new Event("build", name, "", ""));
                clock.now += reloads == 0 ? 0 : loadTime.toNanos();
                return List.of(
                    new IndexLayout("index", loadTime.toMillis() / 1000.0, 0, List.of()));
              },
              () -> {
                onDisk = false;
                events.add(new Event("delete", name, "", ""));
              },
              resources);
    }

    /**
     * Gives it writes, whose bulks take so long each, one after the other. Its index is refreshed
     * every second.
     */
    void write(double rate, DoubleSupplier bulkMillis) {
      writer = new FakeWrites(new WritePlan("index", rate, WriteMix.NONE, Set.of()), bulkMillis);
    }

    private final class FakeWrites implements WriteDriver, WriteDriver.Copy {
      private final WritePlan plan;
      private final DoubleSupplier bulkMillis;
      private long free;

      FakeWrites(WritePlan plan, DoubleSupplier bulkMillis) {
        this.plan = plan;
        this.bulkMillis = bulkMillis;
      }

      @Override
      public WritePlan plan() {
        return plan;
      }

      @Override
      public Optional<Duration> refreshInterval() {
        return Optional.of(Duration.ofSeconds(1));
      }

      @Override
      public Copy copy() {
        events.add(new Event("copy", name, "", ""));
        clock.now += 100 * MILLISECOND;
        return this;
      }

      @Override
      public Deployment deployment() {
        return Fake.this;
      }

      @Override
      public long write(int bulk, boolean untilVisible) {
        long start = clock.now;
        free = Math.max(free, start) + (long) (bulkMillis.getAsDouble() * MILLISECOND);
        clock.now = untilVisible ? (free / SECOND + 1) * SECOND : free;
        return clock.now - start;
      }

      @Override
      public Statistics finish() {
        return new Statistics(0, 0, null);
      }
    }

    @Override
    public WriteDriver writeDriver(Duration length) {
      return writer;
    }

    @Override
    public List<LoadedData> builtData() {
      return List.of(data);
    }

    @Override
    public Optional<URI> address() {
      return Optional.ofNullable(
          url != null ? url : server == null ? null : URI.create(server.name()));
    }

    @Override
    public Optional<String> changedNodes() {
      return changedNodes.get();
    }

    @Override
    public Optional<Supplier<Map<Timeline.Statistic, Double>>> statistics() {
      return Optional.ofNullable(statistics);
    }

    @Override
    public boolean supports(Operation operation) {
      return true;
    }

    @Override
    public Description describe() {
      return new Description(
          "fake",
          Map.of(),
          List.of(),
          url != null
              ? new Host(Host.Kind.EXISTING, 1, Map.of("address", url.toString()))
              : new Host(Host.Kind.STARTED, 1, Map.of("heap", "2 GiB")));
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
    public Optional<?> serverToStart() {
      return server();
    }

    @Override
    public Optional<Server> server() {
      return Optional.ofNullable(server);
    }

    @Override
    public Driver.Session open() {
      return (call, profile) -> {
        long nanos = nanos(call);
        clock.now += profile ? 2 * nanos : nanos;
        return new Reply(response.getBytes(UTF_8), nanos, Map.of(), List.of());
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
      if (logsCalls) {
        events.add(new Event("call", name, request(call), call.body().path(1).asText()));
      }
      int first = 0;
      for (int i = 1; i < processors.length && processors[first] > clock.now; i++) {
        first = processors[i] < processors[first] ? i : first;
      }
      processors[first] = Math.max(processors[first], clock.now) + nanos(call);
      long nanos = processors[first] - clock.now;
      clock.now += nanos;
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

  /** The first variant is the baseline. Each letter of {@code requests} names one. */
  JudgedRun run(String requests, Fake... fakes) {
    Experiment experiment = experiment(requests, fakes);
    try (Session session = open(experiment)) {
      Runner.Procedure.comparing(rule()).run(experiment, session);
      return judge(session.record(null));
    }
  }

  StoppingRule rule() {
    return new Settling(gate ? new TimedGate(TERMS, JudgingRules.current(false)) : null)::states;
  }

  private RunOptions options() {
    return new RunOptions(seed, quick, null, null, false, gate, null, false, "test");
  }

  Session open(Experiment experiment) {
    return new Session(
        experiment,
        new RunContext(
            options(),
            resources,
            Instant.EPOCH,
            clock,
            servers ->
                new MachineTimes(
                    clock.now, (long) (others * clock.now), (long) (steal * clock.now), Map.of()),
            saved::add));
  }

  JudgedRun judge(ExperimentRun run) {
    RunRecord record = Runner.record(options(), Instant.EPOCH, List.of(run), List.of());
    return JudgedRun.of(gate ? record.heldTo(TERMS) : record);
  }

  Duration elapsed() {
    return Duration.ofNanos(clock.now);
  }

  /** For a load with these weights, of the requests x, y and z. */
  static LoadWorkload.Settings clients(int clients, double... weights) {
    return clients(ErrorLimit.NONE, clients, weights);
  }

  static LoadWorkload.Settings clients(ErrorLimit errors, int clients, double... weights) {
    Map<String, Double> byRequest = new LinkedHashMap<>();
    IntStream.range(0, weights.length)
        .forEach(i -> byRequest.put("xyz".substring(i, i + 1), weights[i]));
    return new LoadWorkload.Settings(clients, byRequest, false, errors);
  }

  Experiment experiment(String requests, Fake... fakes) {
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
                        0,
                        List.of(),
                        false))
            .toList();
    Parameter n =
        new Parameter(
            "here",
            new Parameter.Listed(
                IntStream.range(0, values).<JsonNode>mapToObj(IntNode::valueOf).toList()),
            null);
    Map<String, Parameter> parameters = new LinkedHashMap<>();
    List<Request> asked = new ArrayList<>();
    for (String name : requests.split("", requests.length())) {
      String parameter = ownParameters ? "n" + asked.size() : "n";
      parameters.put(parameter, n);
      String text = values == 1 ? name : name + " {{" + parameter + "}}";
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
              workload,
              variants.stream().collect(Collectors.toMap(Variant::name, any -> call)),
              values == 1 ? Set.of() : Set.of(parameter),
              AnswerRules.NONE,
              null,
              null));
    }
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
        loadBlock,
        Map.of(),
        variants,
        values == 1 ? Map.of() : parameters,
        asked,
        expectations,
        List.of(),
        List.of());
  }

  @Override
  public void experimentBegan(String title, int number, int experiments) {}

  @Override
  public void step(String doing) {
    steps.add(doing);
  }

  @Override
  public void close() {
    resources.close();
  }

  @Override
  public void roundEnded(int round, int rounds, Duration timeLeft) {
    afterRound.run();
  }

  @Override
  public void settled(int settled, int comparisons, Duration budgetLeft) {
    progress.add(settled + " of " + comparisons + (budgetLeft.isZero() ? "" : ", time left"));
  }

  @Override
  public void remark(String text) {
    step(text);
  }
}
