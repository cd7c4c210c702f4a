package dev.shardbench.reports;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.run.Advice;
import dev.shardbench.reports.run.DataSummary;
import dev.shardbench.reports.run.EmptyInLog;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.FullSize;
import dev.shardbench.reports.run.Host;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.Leftover;
import dev.shardbench.reports.run.Machine;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.ShardLayout;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.run.SweepPoint;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes an experiment in which "new" is compared with "old" on one server, by default. */
public final class ExperimentBuilder {
  private final List<RequestRun> requests = new ArrayList<>();
  private List<VariantRun> variants = List.of(variant("old", "a"), variant("new", "a", "old"));
  private List<Expectation> expectations = List.of();
  private String text = "trial";
  private SweepPoint point;
  private Failure failure;
  private Advice advice;
  private FullSize fullSize;
  private WorkloadRun.Mix mix;
  private Stopping stopping = new Stopping(Stopping.Rule.FIXED_ROUNDS, 10, null);

  public static ExperimentBuilder experiment() {
    return new ExperimentBuilder();
  }

  /** An experiment with the one request "search". */
  public static ExperimentBuilder comparing(MeasurementBuilder... measurements) {
    return experiment().request("search", measurements);
  }

  public static VariantRun variant(String name, String server, String... baselines) {
    List<ShardLayout> shards = List.of(new ShardLayout(300, 0, 1), new ShardLayout(100, 0, 2));
    return new VariantRun(
        name,
        List.of(baselines),
        server == null ? "Shardbench engine" : "Elasticsearch 8.19.21",
        server == null ? Host.EMBEDDED : new Host(Host.Kind.STARTED, 0, Map.of()),
        0,
        Map.of("shards", "2"),
        Map.of(),
        List.of(new IndexLayout("flights", 0.5, 2_500_000, shards)),
        server == null ? null : 310_000.0);
  }

  public static RunRecord run(boolean quick, ExperimentBuilder... experiments) {
    return new RunRecord(
        RunRecord.FORMAT_VERSION,
        "0.1.0",
        "2026-01-02T03:04:05Z",
        7,
        quick,
        "shardbench run trial.yaml --seed 7",
        new Machine("Linux", "Neoverse N1", 2, 8_000_000_000L, "Java 17"),
        Stream.of(experiments).map(ExperimentBuilder::build).toList(),
        null,
        List.of(),
        JudgingRules.current(false));
  }

  public static RunRecord with(RunRecord run, boolean allowUndecided, Leftover... leftovers) {
    return new RunRecord(
        run.formatVersion(),
        run.shardbench(),
        run.started(),
        run.seed(),
        run.quick(),
        run.command(),
        run.machine(),
        run.experiments(),
        run.gate(),
        List.of(leftovers),
        JudgingRules.current(allowUndecided));
  }

  public ExperimentBuilder request(String name, MeasurementBuilder... measurements) {
    List<Metric> metrics =
        new ArrayList<>(
            mix == null
                ? List.of(Metric.TIME, Metric.ALLOCATION)
                : List.of(Metric.TIME, Metric.P95, Metric.SERVICE_TIME));
    boolean isMix = name.equals(WorkloadRun.Mix.NAME);
    if (isMix) {
      metrics.add(Metric.THROUGHPUT);
    }
    requests.add(
        new RequestRun(
            name,
            mix == null ? new WorkloadRun.Rounds() : isMix ? mix : mix.load(),
            null,
            null,
            null,
            metrics,
            null,
            Stream.of(measurements).map(MeasurementBuilder::build).toList()));
    return this;
  }

  /** Sets the margin of each request so far. */
  public ExperimentBuilder margin(double share) {
    requests.replaceAll(
        each ->
            new RequestRun(
                each.name(),
                each.workload(),
                share,
                each.weight(),
                each.emptyInLog(),
                each.metrics(),
                null,
                each.measurements()));
    return this;
  }

  /** Sets the weight of the last request. */
  public ExperimentBuilder weight(double weight) {
    RequestRun last = requests.remove(requests.size() - 1);
    requests.add(
        new RequestRun(
            last.name(),
            last.workload(),
            last.margin(),
            weight,
            last.emptyInLog(),
            last.metrics(),
            null,
            last.measurements()));
    return this;
  }

  /** Says that the last request is from a log. */
  public ExperimentBuilder logged(Double emptyShare, boolean excused) {
    RequestRun last = requests.remove(requests.size() - 1);
    EmptyInLog logged = new EmptyInLog(emptyShare, excused);
    requests.add(
        new RequestRun(
            last.name(),
            last.workload(),
            last.margin(),
            last.weight(),
            logged,
            last.metrics(),
            null,
            last.measurements()));
    return this;
  }

  /** Sets the metrics of each request so far. */
  public ExperimentBuilder metrics(Metric... all) {
    requests.replaceAll(
        each ->
            new RequestRun(
                each.name(),
                each.workload(),
                each.margin(),
                each.weight(),
                each.emptyInLog(),
                List.of(all),
                null,
                each.measurements()));
    return this;
  }

  public ExperimentBuilder stopping(Stopping.Rule rule, int rounds) {
    stopping = new Stopping(rule, rounds, rule == Stopping.Rule.UNTIL_SETTLED ? 600.0 : null);
    return this;
  }

  public ExperimentBuilder variants(VariantRun... all) {
    variants = List.of(all);
    return this;
  }

  public ExperimentBuilder expect(Expectation... all) {
    expectations = List.of(all);
    return this;
  }

  /** Sets the name, the title, the description and the name of the data. */
  public ExperimentBuilder called(String name) {
    text = name;
    return this;
  }

  public ExperimentBuilder at(String setting, Object value) {
    point = new SweepPoint(setting, new ObjectMapper().valueToTree(value));
    return this;
  }

  public ExperimentBuilder endedBy(Failure.Kind kind, String message) {
    failure = new Failure(kind, message);
    return this;
  }

  public ExperimentBuilder under(WorkloadRun.Load load, Map<String, Double> weights) {
    mix = new WorkloadRun.Mix(load, weights);
    return this;
  }

  boolean isUnderLoad() {
    return mix != null;
  }

  public ExperimentBuilder advised(Advice given) {
    advice = given;
    return this;
  }

  public ExperimentBuilder fullSize(FullSize size) {
    fullSize = size;
    return this;
  }

  public RunRecord run() {
    return run(false, this);
  }

  public JudgedRun judged() {
    return JudgedRun.of(run());
  }

  public Comparison comparison() {
    return judged().comparisons().get(0);
  }

  private ExperimentRun build() {
    List<DataSummary> data = List.of(new DataSummary(text, 400, 0, "9f2c"));
    return new ExperimentRun(
        text,
        text,
        text,
        point,
        0.05,
        false,
        data,
        variants,
        requests,
        expectations,
        List.of(),
        failure,
        stopping,
        null,
        advice,
        fullSize);
  }
}
