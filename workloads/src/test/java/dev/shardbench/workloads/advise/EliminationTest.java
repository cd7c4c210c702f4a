package dev.shardbench.workloads.advise;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EliminationTest {
  private final Random random = new Random(1);

  /** Each build has its own luck, and each of a pass's four rounds has {@code noise}. */
  private void pass(Elimination elimination, Map<String, Double> truth, double noise) {
    double drift = Math.exp(0.1 * random.nextGaussian());
    elimination.add(
        elimination.survivors().stream()
            .collect(
                Collectors.toMap(
                    name -> name,
                    name -> {
                      double built =
                          truth.get(name) * drift * Math.exp(0.03 * random.nextGaussian());
                      return DoubleStream.generate(
                              () -> built * Math.exp(noise * random.nextGaussian()))
                          .limit(4)
                          .toArray();
                    })),
        Map.of());
  }

  private Elimination settled(Map<String, Double> truth) {
    Elimination elimination = new Elimination(List.copyOf(truth.keySet()));
    while (!elimination.isSettled()) {
      pass(elimination, truth, 0.01);
    }
    return elimination;
  }

  @Test
  void ofTwentyFourLayoutsThePickIsWithinFivePercentOfTheBest() {
    int right = 0;
    int builds = 0;
    for (int run = 0; run < 1000; run++) {
      Map<String, Double> truth = new LinkedHashMap<>();
      IntStream.range(0, 24)
          .forEach(
              i ->
                  truth.put(
                      "layout-" + i,
                      i == 0
                          ? 1
                          : i < 3
                              ? 1 + 0.05 * random.nextDouble()
                              : 1.06 + 0.04 * random.nextDouble()));
      Elimination elimination = settled(truth);
      right += truth.get(elimination.survivors().get(0)) <= 1.05 ? 1 : 0;
      builds += truth.keySet().stream().mapToInt(elimination::builds).sum();
    }
    assertThat(right).isGreaterThanOrEqualTo(950);
    assertThat(builds / 1000).isLessThan(300);
  }

  @Test
  void onABusyMachineTheFirstPassSeldomDropsTheBest() {
    Map<String, Double> truth = Map.of("best", 1.0, "a", 1.05, "b", 1.05, "c", 1.1, "d", 1.1);
    long dropped =
        IntStream.range(0, 1000)
            .filter(
                run -> {
                  Elimination elimination = new Elimination(List.copyOf(truth.keySet()));
                  pass(elimination, truth, 0.4);
                  return !elimination.survivors().contains("best");
                })
            .count();

    assertThat(dropped).isLessThan(10);
  }

  @Test
  void aLayoutFarBehindIsBuiltOnceAndOneThatFailsIsOut() {
    assertThat(settled(Map.of("a", 1.0, "b", 1.0, "slow", 2.0)).builds("slow")).isEqualTo(1);
    Elimination elimination = new Elimination(List.of("a", "failed"));
    elimination.add(Map.of("a", new double[] {5, 5}), Map.of());
    assertThat(elimination.survivors()).containsExactly("a");
    assertThat(elimination.behind("failed")).isEmpty();
  }
}
