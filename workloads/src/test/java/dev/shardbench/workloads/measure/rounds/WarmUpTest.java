package dev.shardbench.workloads.measure.rounds;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void fallingTimesAreNotFlat() {
    assertThat(WarmUp.isFlat(List.of(50.0, 30.0, 20.0, 16.0, 14.0, 12.0), 3)).isFalse();
  }

  @Test
  void levelTimesAreFlatOnceThereAreEnoughOfThem() {
    assertThat(WarmUp.isFlat(List.of(10.0, 10.0, 10.0), 3)).isFalse();
    assertThat(WarmUp.isFlat(List.of(50.0, 30.0, 10.0, 10.2, 9.9, 10.1), 3)).isTrue();
  }
}
