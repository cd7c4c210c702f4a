package dev.shardbench.ci.gate;

import dev.shardbench.ci.gate.FakeRun.Fake;
import dev.shardbench.reports.verdict.GateCheck;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Status;
import dev.shardbench.reports.verdict.Verdict;
import dev.shardbench.workloads.targets.Resources;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Seeded experiments whose truth is known, through the real schedule, stopping rule and verdicts.
 * {@link SimulationTest} runs a few, and {@link #main} as many as its argument says.
 */
final class Simulation {
  /** Of the ratio, for each load and each fork. */
  private static final double LUCK = 0.015;

  private static final String REQUESTS = "xyz";

  /** {@code hits} of so many {@code trials}. */
  record Count(int hits, int trials) {
    double share() {
      return (double) hits / trials;
    }
  }

  private Simulation() {}

  /** Experiments in which every interval holds the truth. */
  static Count covered(int experiments) {
    return count(
        experiments,
        (seed, resources) -> {
          double truth = List.of(1.0, 1.0, 1.1, 0.5, 2.0).get(seed % 5);
          return Stream.of(
              noisy(seed, truth, false, resources).comparisons().stream()
                  .map(each -> each.outcome().interval())
                  .allMatch(interval -> interval.low() <= truth && truth <= interval.high()));
        });
  }

  /** Comparisons of gates with this true ratio that have this result. */
  static Count gated(int experiments, double truth, GateCheck.Result result) {
    return count(
        experiments,
        (seed, resources) ->
            noisy(seed, truth, true, resources).gate().stream()
                .map(check -> check.result() == result));
  }

  /** Gates that fail, or runs that say faster, where 2% of 1,000 values are 16 times slower. */
  static Count rareValues(int experiments, double millis, boolean gate) {
    return count(
        experiments,
        (seed, resources) -> {
          FakeRun run = new FakeRun();
          run.seed = seed;
          run.gate = gate;
          Random random = new Random(scramble(seed));
          double spread = spread(random);
          run.a.millis = (request, value) -> millis * noise(random, spread);
          run.b.millis =
              (request, value) -> (value % 50 == 7 ? 16 : 1) * millis * noise(random, spread);
          JudgedRun judged = run.run(resources, "x", run.a, run.b);
          return Stream.of(
              gate
                  ? judged.status() == Status.GATE_FAILED
                  : judged.comparisons().get(0).verdict() == Verdict.FASTER);
        });
  }

  /**
   * Three requests, with one call a round. A third of the experiments share a server and an index,
   * a third load the sides apart, and a third also run them in forks.
   */
  private static JudgedRun noisy(int seed, double truth, boolean gate, Resources resources) {
    FakeRun run = new FakeRun();
    run.seed = seed;
    run.gate = gate;
    run.values = 1;
    Random random = new Random(scramble(seed));
    double spread = spread(random);
    int kind = seed % 3;
    for (Fake side : List.of(run.a, run.b)) {
      if (kind > 0) {
        side.loadApart(Duration.ofSeconds(15));
      }
      if (kind > 1) {
        side.fork = run.new FakeJvm(side.name);
      }
      Map<String, Double> drawn = new HashMap<>();
      ToDoubleFunction<String> luck =
          key ->
              drawn.computeIfAbsent(
                  key, any -> Math.exp(LUCK / Math.sqrt(2) * random.nextGaussian()));
      double millis = side == run.a ? 500 : 500 * truth;
      side.millis =
          (request, value) ->
              millis
                  * noise(random, spread)
                  * (kind > 0 ? luck.applyAsDouble(request + " load " + side.reloads) : 1)
                  * (kind > 1 ? luck.applyAsDouble(request + " fork " + side.fork.starts) : 1);
    }
    return run.run(resources, REQUESTS, run.a, run.b);
  }

  /** Of one round's ratio: from 2% to 10%. */
  private static double spread(Random random) {
    return 0.02 + 0.08 * random.nextDouble();
  }

  /** One side's part of it. Its logarithm is Student's t with 3 degrees, so its tails are heavy. */
  private static double noise(Random random, double spread) {
    double squares = DoubleStream.generate(random::nextGaussian).limit(3).map(x -> x * x).sum();
    double t = random.nextGaussian() / Math.sqrt(squares / 3);
    return Math.exp(Math.min(2, t / Math.sqrt(3) * spread / Math.sqrt(2)));
  }

  private static long scramble(int seed) {
    return new SplittableRandom(seed).nextLong();
  }

  private static Count count(
      int experiments, BiFunction<Integer, Resources, Stream<Boolean>> trial) {
    try (Resources resources = new Resources(new FakeRun())) {
      List<Boolean> all =
          IntStream.range(0, experiments)
              .boxed()
              .flatMap(seed -> trial.apply(seed, resources))
              .toList();
      return new Count(Collections.frequency(all, true), all.size());
    }
  }

  public static void main(String[] arguments) {
    int many = Integer.parseInt(arguments[0]);
    int few = many / 10;
    System.out.println("Experiments whose intervals all hold the truth: " + covered(many));
    System.out.println("Identical sides that fail: " + gated(many, 1, GateCheck.Result.FAILED));
    System.out.println("Slowdowns of 5% that pass: " + gated(many, 1.05, GateCheck.Result.PASSED));
    System.out.println("Slowdowns of 10% that fail: " + gated(few, 1.1, GateCheck.Result.FAILED));
    for (double millis : List.of(1.0, 300.0)) {
      System.out.println(
          "Rare slow values, " + millis + " ms, gates that fail: " + rareValues(few, millis, true));
      System.out.println(
          "Rare slow values, "
              + millis
              + " ms, runs that say faster: "
              + rareValues(few, millis, false));
    }
  }
}
