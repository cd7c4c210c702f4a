package dev.shardbench.engine.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongHashTableTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3, 100, 20_000})
  void agreesWithAHashMapAsItGrows(int count) {
    SplittableRandom random = new SplittableRandom(count);
    Map<Long, Integer> expected = new HashMap<>();
    LongHashTable table = new LongHashTable(0, 0.75);
    for (int i = 0; i < count; i++) {
      long key = i < 2 ? i : random.nextLong(-count, count) << (i % 2 * 40);
      expected.put(key, i);
      table.put(key, i);
    }
    LongHashTable merged = new LongHashTable(0, 0.5);
    merged.addKeys(table);
    merged.addKeys(table);

    assertThat(table.size()).isEqualTo(expected.size());
    assertThat(Arrays.stream(merged.toArray()).sorted().boxed().toList())
        .isEqualTo(expected.keySet().stream().sorted().toList());
    expected.forEach((key, value) -> assertThat(table.getOrDefault(key, -1)).isEqualTo(value));
    for (long key = -count - 1L; key <= count; key++) {
      assertThat(merged.contains(key)).isEqualTo(expected.containsKey(key));
      assertThat(table.getOrDefault(key, -1)).isEqualTo(expected.getOrDefault(key, -1));
    }
  }
}
