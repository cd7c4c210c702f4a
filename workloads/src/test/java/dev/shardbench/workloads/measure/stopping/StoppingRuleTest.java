package dev.shardbench.workloads.measure.stopping;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.reports.run.ComparisonState;
import dev.shardbench.reports.run.ComparisonState.Need;
import java.util.List;
import org.junit.jupiter.api.Test;

class StoppingRuleTest {
  @Test
  void aSettledVariantStaysInTheRoundsOfItsRequest() {
    StoppingRule rule =
        soFar ->
            List.of(
                new ComparisonState("search", "settled", "base", true, List.of()),
                new ComparisonState("search", "close", "base", false, List.of(Need.INDEX_BUILD)),
                new ComparisonState("count", "close", "base", true, List.of()));

    assertThat(rule.keepingVariantsTogether().states(null))
        .extracting(ComparisonState::needs)
        .containsExactly(List.of(Need.INDEX_BUILD), List.of(Need.INDEX_BUILD), List.of());
  }
}
