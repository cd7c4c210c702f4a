package dev.shardbench.workloads.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RaceTest {
  private final Random random = new Random(1);

  private Race race(Map<String, Double> truth) {
    Race race = new Race(List.copyOf(truth.keySet()));
    while (!race.isSettled()) {
      double drift = Math.exp(0.1 * random.nextGaussian());
      race.add(
          race.survivors().stream()
              .collect(
                  Collectors.toMap(
                      name -> name,
                      name -> truth.get(name) * drift * Math.exp(0.03 * random.nextGaussian()))));
    }
    return race;
  }

  @Test
  void ofTwentyFourLayoutsThePickIsWithinFivePercentOfTheBest() {
    int right = 0;
    int loads = 0;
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
      Race race = race(truth);
      right += truth.get(race.survivors().get(0)) <= 1.05 ? 1 : 0;
      loads += truth.keySet().stream().mapToInt(race::loads).sum();
    }

    assertThat(right).isGreaterThanOrEqualTo(950);
    assertThat(loads / 1000).isLessThan(300);
  }

  @Test
  void aLayoutFarBehindIsLoadedOnceAndOneThatFailsIsOut() {
    assertThat(race(Map.of("a", 1.0, "b", 1.0, "slow", 2.0)).loads("slow")).isEqualTo(1);

    Race race = new Race(List.of("a", "failed"));
    race.add(Map.of("a", 5.0));
    assertThat(race.survivors()).containsExactly("a");
    assertThat(race.behind("failed")).isEmpty();
  }
}
