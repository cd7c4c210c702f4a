package dev.shardbench.ci.gate;

import dev.shardbench.ci.gate.FakeRun.Fake;
import dev.shardbench.reports.run.LatencyLimit;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.GateCheck;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Status;
import dev.shardbench.reports.verdict.Verdict;
import dev.shardbench.workloads.measure.load.ClosedLoop;
import dev.shardbench.workloads.measure.load.FixedRate;
import dev.shardbench.workloads.measure.load.HighestRate;
import dev.shardbench.workloads.measure.load.Pacing;
import dev.shardbench.workloads.targets.Resources;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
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
  /**
   * What the intervals assume of the ratio, for each index build and each fork. A server's launch
   * has twice as much.
   */
  private static final double LUCK = 0.015;

  private static final String REQUESTS = "xyz";

  /** Where the two sides run. All but the first build their indices apart. */
  enum Sides {
    ONE_INDEX,
    ONE_SERVER,
    FORKS,
    RESTARTED_SERVERS
  }

  /** {@code hits} of so many {@code trials}. */
  record Count(int hits, int trials) {
    double share() {
      return (double) hits / trials;
    }
  }

  private Simulation() {}

  /**
   * Experiments in which every interval holds the truth, where builds, forks and launches have this
   * multiple of the assumed spread.
   */
  static Count covered(int experiments, double spreadFactor) {
    return count(
        experiments,
        (seed, resources) -> {
          double truth = List.of(1.0, 1.0, 1.1, 0.5, 2.0).get(seed % 5);
          return Stream.of(
              noisy(seed, Sides.values()[seed % 4], truth, spreadFactor, false, resources)
                  .comparisons()
                  .stream()
                  .allMatch(each -> holds(each, truth)));
        });
  }

  private static boolean holds(Comparison comparison, double truth) {
    RatioInterval interval = comparison.outcome().interval();
    return interval.low() <= truth && truth <= interval.high();
  }

  /**
   * The same under load, for every mean latency or highest rate: in a closed loop, at a rate, with
   * writes and at the highest rate. The server's speed changes every two seconds, by 2% to 10%, and
   * one call in a hundred is five times as slow.
   */
  static Count coveredUnderLoad(int experiments) {
    return count(
        experiments,
        (seed, resources) -> {
          FakeRun run = new FakeRun(resources);
          run.seed = seed;
          run.values = 1;
          run.logsCalls = false;
          run.budget = Duration.ofMinutes(5);
          boolean highest = seed % 4 == 3;
          run.workload =
              highest
                  ? new HighestRate(
                      FakeRun.clients(256, 3, 1),
                      new LatencyLimit(Map.of("p50", 2_000_000_000L)),
                      Pacing.Steady.EVEN)
                  : seed % 4 == 0
                      ? new ClosedLoop(FakeRun.clients(4, 3, 1))
                      : new FixedRate(
                          FakeRun.clients(64, 3, 1), OptionalDouble.of(40), Pacing.Steady.POISSON);
          double truth = highest ? 1 : List.of(1.0, 1.0, 1.1, 0.5, 2.0).get(seed % 5);
          Random random = new Random(scramble(seed));
          double spread = spread(random);
          for (FakeRun.Fake side : List.of(run.a, run.b)) {
            Map<Long, Double> speeds = new HashMap<>();
            side.processors = new long[highest ? 2 : 64];
            if (seed % 4 == 2) {
              side.write(100, () -> 5);
            }
            side.millis =
                (request, value) ->
                    (request.equals("x") ? 20 : 40)
                        * (side == run.a ? 1 : truth)
                        * speeds.computeIfAbsent(
                            run.elapsed().toSeconds() / 2, any -> noise(random, spread))
                        * Math.exp(0.3 * random.nextGaussian())
                        * (random.nextInt(100) == 0 ? 5 : 1);
          }
          return Stream.of(
              run.run("xy", run.a, run.b).comparisons().stream()
                  .filter(each -> each.metric().equals(each.variant().workload().decisiveMetric()))
                  .allMatch(each -> each.outcome().interval() != null && holds(each, truth)));
        });
  }

  /** Comparisons of gates with this true ratio that have this result. */
  static Count gated(int experiments, double truth, GateCheck.Result result) {
    return gated(experiments, truth, result, Sides.values());
  }

  /** The same for experiments that take these in turn. */
  static Count gated(int experiments, double truth, GateCheck.Result result, Sides... sides) {
    return count(
        experiments,
        (seed, resources) ->
            noisy(seed, sides[seed % sides.length], truth, 1, true, resources).gate().stream()
                .map(check -> check.result() == result));
  }

  /** Gates that fail, or runs that say faster, where 2% of 1,000 values are 16 times slower. */
  static Count rareValues(int experiments, double millis, boolean gate) {
    return count(
        experiments,
        (seed, resources) -> {
          FakeRun run = new FakeRun(resources);
          run.seed = seed;
          run.gate = gate;
          Random random = new Random(scramble(seed));
          double spread = spread(random);
          run.a.millis = (request, value) -> millis * noise(random, spread);
          run.b.millis =
              (request, value) -> (value % 50 == 7 ? 16 : 1) * millis * noise(random, spread);
          JudgedRun judged = run.run("x", run.a, run.b);
          return Stream.of(
              gate
                  ? judged.status() == Status.GATE_FAILED
                  : judged.comparisons().get(0).verdict() == Verdict.FASTER);
        });
  }

  /** Three requests, with one call a round. */
  private static JudgedRun noisy(
      int seed, Sides sides, double truth, double spreadFactor, boolean gate, Resources resources) {
    FakeRun run = new FakeRun(resources);
    run.seed = seed;
    run.gate = gate;
    run.values = 1;
    Random random = new Random(scramble(seed));
    double spread = spread(random);
    boolean apart = sides != Sides.ONE_INDEX;
    for (Fake side : List.of(run.a, run.b)) {
      if (apart) {
        side.loadApart(Duration.ofSeconds(15));
      }
      side.fork = sides == Sides.FORKS ? run.new FakeJvm(side.name) : null;
      side.server = sides == Sides.RESTARTED_SERVERS ? run.new FakeJvm(side.name) : null;
      Map<String, Double> drawn = new HashMap<>();
      ToDoubleFunction<String> luck =
          key ->
              drawn.computeIfAbsent(
                  key, any -> Math.exp(spreadFactor * LUCK / Math.sqrt(2) * random.nextGaussian()));
      double millis = side == run.a ? 500 : 500 * truth;
      side.millis =
          (request, value) ->
              millis
                  * noise(random, spread)
                  * (apart ? luck.applyAsDouble(request + " build " + side.reloads) : 1)
                  * (sides == Sides.FORKS
                      ? luck.applyAsDouble(request + " fork " + side.fork.starts)
                      : 1)
                  * (sides == Sides.RESTARTED_SERVERS
                      ? Math.pow(luck.applyAsDouble(request + " launch " + side.server.starts), 2)
                      : 1);
    }
    return run.run(REQUESTS, run.a, run.b);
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
    try (FakeRun shared = new FakeRun()) {
      List<Boolean> all =
          IntStream.range(0, experiments)
              .boxed()
              .flatMap(seed -> trial.apply(seed, shared.resources))
              .toList();
      return new Count(Collections.frequency(all, true), all.size());
    }
  }

  public static void main(String[] arguments) {
    int many = Integer.parseInt(arguments[0]);
    int few = many / 10;
    System.out.println("Experiments whose intervals all hold the truth: " + covered(many, 1));
    System.out.println("The same with twice the assumed spread: " + covered(few, 2));
    System.out.println("The same under load: " + coveredUnderLoad(few));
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
