package dev.shardbench.workloads.targets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResourcesTest {
  @Test
  void aCloserThatThrowsSkipsNoOther() {
    List<String> closed = new ArrayList<>();
    Resources resources = new Resources(null);
    resources.onClose(() -> closed.add("first"));
    resources.onClose(
        () -> {
          throw new IllegalStateException("stuck");
        });
    resources.onClose(() -> closed.add("last"));

    assertThatThrownBy(resources::close).hasMessage("stuck");
    assertThat(closed).containsExactly("last", "first");
    assertThat(resources.scratch().path()).doesNotExist();
  }
}
