package dev.shardbench.ci.gate;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.verdict.Calibration;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.GateCheck;
import dev.shardbench.reports.verdict.TimedGate;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.measure.StoppingRule;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.run.Runner;
import dev.shardbench.workloads.targets.CallException;
import dev.shardbench.workloads.targets.Progress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Runs gate after gate on one request, loaded once, between a variant and copies of it that do a
 * known share of extra work.
 *
 * @param gatesBySize how many gates for each share; 0 stands for an identical copy
 * @param noisy whether a neighbour burns a core meanwhile
 */
public record Calibrator(
    Map<Double, Integer> gatesBySize, boolean noisy, RunOptions options, Progress progress) {

  /** {@code run} holds the failure, if one ended the gates early. */
  public record Result(Calibration calibration, RunRecord run) {}

  /** Takes the experiment's first variant and its first request. */
  public Result run(Experiment whole) {
    if (whole.caches() || whole.traffic() != null) {
      throw new ExperimentException(
          whole.name()
              + ": a slowdown is planted by making calls twice, which does not work with 'caches' or 'load'");
    }
    Variant base = whole.variants().get(0);
    Request request = whole.requests().get(0);
    List<Variant> variants = new ArrayList<>(List.of(base.as(base.name(), List.of())));
    gatesBySize
        .keySet()
        .forEach(
            size -> variants.add(base.as(copy(base, size), List.of(base.name())).slowedBy(size)));
    Map<String, Call> calls = new LinkedHashMap<>();
    variants.forEach(variant -> calls.put(variant.name(), request.callOf(base)));
    Experiment experiment =
        whole.with(
            variants,
            whole.parameters(),
            List.of(request.with(calls, request.parameters())),
            List.of());

    GateSeries series = new GateSeries(base);
    try {
      RunRecord run =
          new Runner(options, series, new Steps(progress), soFar -> {})
              .run(List.of(List.of(experiment)));
      double margin = Objects.requireNonNullElse(request.margin(), whole.margin());
      return new Result(new Calibration(options.roundsFor(experiment), margin, series.gates), run);
    } finally {
      series.neighbour.close();
    }
  }

  /** One gate after another. The sizes are shuffled, so that drift on the machine favours none. */
  private final class GateSeries implements StoppingRule {
    private final Variant base;
    private final Scratch neighbour = Scratch.create("neighbour");
    private final List<Double> sizes = new ArrayList<>();
    private final List<Calibration.Gate> gates = new ArrayList<>();
    private final TimedGate rules;
    private int firstStage;
    private long start;

    GateSeries(Variant base) {
      this.base = base;
      gatesBySize.forEach((size, count) -> sizes.addAll(Collections.nCopies(count, size)));
      Collections.shuffle(sizes, new Random(options.seed()));
      rules =
          new TimedGate(
              new GateTerms.Timed(base.name(), false, List.of(), List.of(), List.of(), List.of()),
              JudgingRules.current(false));
    }

    @Override
    public Stopping.Rule rule() {
      return Stopping.Rule.TWO_STAGES;
    }

    @Override
    public Optional<Stage> next(int stagesDone, Supplier<ExperimentRun> soFar) {
      if (stagesDone == 0 && noisy) {
        Neighbour.start(neighbour, options.seed());
      }
      while (gates.size() < sizes.size()) {
        String copy = copy(base, sizes.get(gates.size()));
        int own = stagesDone - firstStage;
        start = own == 0 ? System.nanoTime() : start;
        Optional<Stage> stage =
            new TwoStages(rules, 1, Set.of(base.name(), copy)::contains, progress).next(own, soFar);
        if (stage.isPresent()) {
          return stage;
        }
        judge(copy, soFar.get(), own > 1);
        firstStage = stagesDone;
      }
      return Optional.empty();
    }

    private void judge(String copy, ExperimentRun run, boolean twice) {
      Comparison comparison =
          rules.compare(run, 1).stream()
              .filter(each -> each.variant().name().equals(copy))
              .findFirst()
              .orElseThrow();
      if (comparison.outcome().interval() == null) {
        throw CallException.failed(comparison.outcome().cause());
      }
      GateCheck check = rules.check(comparison);
      gates.add(
          Calibration.Gate.of(
              sizes.get(gates.size()), check, twice, (System.nanoTime() - start) / 1e9));
      progress.step(
          "Gate "
              + gates.size()
              + " of "
              + sizes.size()
              + ", "
              + copy
              + ": "
              + check.result().word());
    }
  }

  private static String copy(Variant base, double size) {
    return base.name() + " +" + Numbers.percent(size);
  }

  /** Tells of steps, and not of each of a thousand rounds. */
  private record Steps(Progress progress) implements Progress {
    @Override
    public void experimentBegan(String title, int number, int experiments) {
      progress.experimentBegan(title, number, experiments);
    }

    @Override
    public void step(String doing) {
      progress.step(doing);
    }

    @Override
    public void roundEnded(int round, int rounds, Duration timeLeft) {}
  }
}
