package dev.shardbench.engine.aggregation.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExactPercentilesTest {
  @Test
  void agreesWithInterpolationOverSortedValues() {
    Random random = new Random(3);
    double[] percents = {0, 0.1, 25, 49.9, 50, 99, 100};
    for (int trial = 0; trial < 300; trial++) {
      int spread = 1 + random.nextInt(1 << random.nextInt(12));
      double[] values =
          random.ints(1 + random.nextInt(700), -spread, spread).asDoubleStream().toArray();
      double[] sorted = Arrays.stream(values).sorted().toArray();
      int cut = random.nextInt(values.length);

      double[] found =
          ExactPercentiles.of(
              List.of(Arrays.copyOf(values, cut), Arrays.copyOfRange(values, cut, values.length)),
              percents);

      for (int i = 0; i < percents.length; i++) {
        double position = percents[i] / 100 * (sorted.length - 1);
        double low = sorted[(int) position];
        assertThat(found[i])
            .isEqualTo(low + position % 1 * (sorted[(int) Math.ceil(position)] - low));
      }
    }
  }
}
