package dev.shardbench.workloads.measure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void fallingTimesHaveNotSettled() {
    assertThat(WarmUp.hasSettled(List.of(50.0, 30.0, 20.0, 16.0, 14.0, 12.0), 3)).isFalse();
  }

  @Test
  void levelTimesHaveSettledOnceThereAreEnoughOfThem() {
    assertThat(WarmUp.hasSettled(List.of(10.0, 10.0, 10.0), 3)).isFalse();
    assertThat(WarmUp.hasSettled(List.of(50.0, 30.0, 10.0, 10.2, 9.9, 10.1), 3)).isTrue();
  }
}
