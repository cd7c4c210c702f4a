package dev.shardbench.workloads.provision;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What can be checked without Docker or the images. */
class ContainerPlanTest {
  private static final String IMAGE = "example/own:8.1.0";

  @Test
  void everyModuleTakesAnImageOfTheUsersAndNamesOurPortFirst() {
    assertThat(
            List.of(
                ContainerPlan.elasticsearch(IMAGE, Map.of()),
                ContainerPlan.openSearch(IMAGE, Map.of()),
                ContainerPlan.postgres(IMAGE, "user", "password", ""),
                ContainerPlan.clickHouse(IMAGE, "user", "password", "")))
        .extracting(plan -> plan.container().getExposedPorts().get(0))
        .containsExactly(9200, 9200, 5432, 8123);
  }

  @Test
  void elasticsearchGetsOnlyOurSettingsAndOpenSearchNoSecondJvm() {
    Map<String, String> settings = Map.of("node.name", "node-0");
    assertThat(ContainerPlan.elasticsearch(IMAGE, settings).container().getEnvMap())
        .isEqualTo(settings);
    assertThat(ContainerPlan.openSearch(IMAGE, settings).container().getEnvMap())
        .containsAllEntriesOf(settings)
        .containsEntry("DISABLE_PERFORMANCE_ANALYZER_AGENT_CLI", "true");
  }

  @Test
  void aMalformedImageIsNamed() {
    assertThatThrownBy(() -> ContainerPlan.elasticsearch("own:", Map.of()))
        .isInstanceOf(ServerException.class)
        .hasMessageContaining("Docker cannot start own:");
  }
}
