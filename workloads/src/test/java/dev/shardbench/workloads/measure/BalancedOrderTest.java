package dev.shardbench.workloads.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BalancedOrderTest {
  private static List<List<Integer>> orders(int items, long seed) {
    BalancedOrder<Integer> order =
        new BalancedOrder<>(IntStream.range(0, items).boxed().toList(), new Random(seed));
    return Stream.generate(order::next).limit(4L * items).toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7})
  void everyItemTakesEveryPositionEquallyOften(int items) {
    for (int position = 0; position < items; position++) {
      int[] seen = new int[items];
      for (List<Integer> order : orders(items, 1)) {
        seen[order.get(position)]++;
      }
      assertThat(seen).containsOnly(4);
    }
  }

  @Test
  void theSeedDecidesTheOrder() {
    assertThat(orders(5, 1)).isEqualTo(orders(5, 1)).isNotEqualTo(orders(5, 2));
  }
}
