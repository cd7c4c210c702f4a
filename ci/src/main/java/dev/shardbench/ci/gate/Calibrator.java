package dev.shardbench.ci.gate;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.text.CalibrationSummary;
import dev.shardbench.reports.verdict.Calibration;
import dev.shardbench.reports.verdict.GateCheck;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Settling;
import dev.shardbench.reports.verdict.TimedGate;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Planted;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.run.Runner;
import dev.shardbench.workloads.targets.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs gate after gate between a variant and a copy of it that does a known share of extra work on
 * one request. Each gate loads both sides afresh, as a real one would.
 *
 * @param gates how many to run of each kind
 * @param noisy whether a neighbour burns every core meanwhile
 */
public record Calibrator(
    Map<Calibration.Planted, Integer> gates, boolean noisy, RunOptions options, Progress progress) {

  /** {@code failure} is what ended the gates early, if anything did. */
  public record Result(Calibration calibration, RunRecord run, @Nullable Failure failure) {}

  private record Plan(Calibration.Planted planted, String request, Experiment experiment) {}

  /** The experiment has one variant. */
  public Result run(Experiment whole) {
    if (whole.caches()
        || whole.traffic() != null
        || whole.requests().stream().anyMatch(Request::writes)) {
      throw new ExperimentException(
          whole.name()
              + ": a slowdown is planted by making calls twice, which does not work with 'caches', 'load', 'writes' or 'ingest'");
    }
    List<Plan> plans = plans(whole);
    GateTerms.Timed terms =
        new GateTerms.Timed(
            whole.variants().get(0).name(), false, List.of(), List.of(), List.of(), List.of());
    Judge judge = new Judge(plans, terms);
    try (Scratch neighbour = Scratch.create("neighbour")) {
      if (noisy) {
        Neighbour.start(neighbour, options.seed());
      }
      Settling settling = new Settling(new TimedGate(terms, JudgingRules.current(false)));
      RunRecord run =
          new Runner(options.forGate(), settling::states, progress, judge::latest)
              .run(List.of(plans.stream().map(Plan::experiment).toList()));
      return new Result(new Calibration(whole.margin(), judge.judged), run, judge.failure);
    }
  }

  /** The kinds are shuffled, so that drift on the machine favours none. */
  private List<Plan> plans(Experiment whole) {
    List<Request> withValues =
        whole.requests().stream().filter(each -> !each.parameters().isEmpty()).toList();
    List<Calibration.Planted> kinds = new ArrayList<>();
    gates.forEach((kind, count) -> kinds.addAll(Collections.nCopies(count, kind)));
    if (withValues.isEmpty() && kinds.stream().anyMatch(Calibration.Planted::fewValues)) {
      throw new ExperimentException(
          whole.name() + ": --few-values needs a request with parameters");
    }
    Random random = new Random(options.seed());
    Collections.shuffle(kinds, random);
    List<Plan> plans = new ArrayList<>();
    for (Calibration.Planted kind : kinds) {
      List<Request> requests = kind.fewValues() ? withValues : whole.requests();
      long earlier = plans.stream().filter(plan -> plan.planted().equals(kind)).count();
      String slowed = requests.get((int) (earlier % requests.size())).name();
      Planted planted =
          new Planted(
              1,
              !plans.isEmpty(),
              Map.of(slowed, kind.slowdown()),
              kind.fewValues() ? random.nextLong() : null);
      plans.add(new Plan(kind, slowed, gate(whole, planted)));
    }
    return plans;
  }

  private static Experiment gate(Experiment whole, Planted planted) {
    Variant own = whole.variants().get(0);
    Variant base =
        own.as(own.name(), List.of()).with(new Planted(0, planted.reload(), Map.of(), null));
    Variant copy = own.as(own.name() + " (copy)", List.of(own.name())).with(planted);
    List<Request> requests = new ArrayList<>();
    for (Request request : whole.requests()) {
      Map<String, Call> calls = new LinkedHashMap<>();
      Stream.of(base, copy).forEach(variant -> calls.put(variant.name(), request.callOf(own)));
      requests.add(request.with(calls, request.parameters()));
    }
    return whole.with(List.of(base, copy), whole.parameters(), requests, List.of());
  }

  /** Judges each gate as it ends. */
  private final class Judge {
    private final List<Plan> plans;
    private final GateTerms.Timed terms;
    private final List<Calibration.Gate> judged = new ArrayList<>();
    private @Nullable Failure failure;
    private long start = System.nanoTime();

    Judge(List<Plan> plans, GateTerms.Timed terms) {
      this.plans = plans;
      this.terms = terms;
    }

    void latest(RunRecord soFar) {
      if (failure != null) {
        return;
      }
      Plan plan = plans.get(judged.size());
      ExperimentRun experiment = soFar.experiments().get(judged.size());
      List<GateCheck> checks = JudgedRun.of(soFar.heldTo(terms, List.of(experiment))).gate();
      failure =
          checks.stream()
              .map(check -> requireNonNull(check.comparison()).outcome())
              .filter(outcome -> outcome.estimate() == null && experiment.failure() == null)
              .map(outcome -> new Failure(Failure.Kind.REQUESTS, outcome.cause()))
              .findFirst()
              .orElse(experiment.failure());
      if (failure == null) {
        Calibration.Gate gate =
            Calibration.Gate.of(
                plan.planted(), plan.request(), checks, (System.nanoTime() - start) / 1e9);
        judged.add(gate);
        progress.step(
            "Gate "
                + judged.size()
                + " of "
                + plans.size()
                + ", with "
                + CalibrationSummary.planted(gate.planted(), gate.fewValues())
                + " planted: "
                + gate.result().word());
      }
      start = System.nanoTime();
    }
  }
}
