package dev.shardbench.ci.gate;

import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.JudgingRules;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.verdict.Calibration;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.GateCheck;
import dev.shardbench.reports.verdict.TimedGate;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.experiment.Experiment;
import dev.shardbench.workloads.experiment.ExperimentException;
import dev.shardbench.workloads.experiment.Request;
import dev.shardbench.workloads.experiment.Variant;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.run.Runner;
import dev.shardbench.workloads.run.Trial;
import dev.shardbench.workloads.target.Progress;
import dev.shardbench.workloads.worker.CallException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;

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
    if (whole.caches() || whole.load() != null) {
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

    List<Calibration.Gate> gates = new ArrayList<>();
    RunRecord run =
        Runner.run(
            List.of(List.of(experiment)),
            options,
            new Steps(progress),
            trial -> {
              try (Scratch scratch = Scratch.create("neighbour")) {
                if (noisy) {
                  Neighbour.start(scratch, options.seed());
                }
                runGates(trial, base, gates);
              }
            },
            soFar -> {});
    double margin = Objects.requireNonNullElse(request.margin(), whole.margin());
    return new Result(new Calibration(options.roundsFor(experiment), margin, gates), run);
  }

  /** The sizes are shuffled, so that each meets the same weather on the machine. */
  private void runGates(Trial trial, Variant base, List<Calibration.Gate> gates) {
    List<Double> sizes = new ArrayList<>();
    gatesBySize.forEach((size, count) -> sizes.addAll(Collections.nCopies(count, size)));
    Collections.shuffle(sizes, new Random(options.seed()));
    TimedGate rules =
        new TimedGate(
            new GateTerms.Timed(base.name(), false, List.of(), List.of(), List.of(), List.of()),
            JudgingRules.current(false));
    TwoStages stages = new TwoStages(rules, 1, new Steps(progress));
    for (double size : sizes) {
      String copy = copy(base, size);
      long start = System.nanoTime();
      boolean twice = stages.run(trial, Set.of(base.name(), copy)::contains);
      double seconds = (System.nanoTime() - start) / 1e9;
      Comparison comparison =
          rules.compare(trial.record(), 1).stream()
              .filter(each -> each.variant().name().equals(copy))
              .findFirst()
              .orElseThrow();
      if (comparison.outcome().interval() == null) {
        throw CallException.failed(comparison.outcome().cause());
      }
      GateCheck check = rules.check(comparison);
      gates.add(Calibration.Gate.of(size, check, twice, seconds));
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
