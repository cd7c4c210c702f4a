package dev.shardbench.workloads.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.shardbench.workloads.provision.ServerException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LocalClusterTest {
  private static final ServerSpec USUAL = ServerSpec.DEFAULT;

  @Test
  void listensOnLoopbackOnly() {
    JsonNode node = TestCluster.get().client().get("/_nodes/http").path("nodes").elements().next();
    assertThat(node.path("version").asText()).isEqualTo(USUAL.version());
    assertThat(node.at("/http/bound_address"))
        .singleElement()
        .satisfies(address -> assertThat(address.asText()).startsWith("127.0.0.1:"));
  }

  @Test
  void restoresClusterSettings() {
    ClusterClient client = TestCluster.get().client();
    client.useSettings(Map.of("search.max_buckets", IntNode.valueOf(7)));
    assertThat(client.get("/_cluster/settings").at("/persistent/search/max_buckets").asInt())
        .isEqualTo(7);
    client.useSettings(Map.of());
    assertThat(client.get("/_cluster/settings").path("persistent")).isEmpty();
  }

  @Test
  void showsTheCauseWhenItCannotStart() {
    ServerSpec noJava = new ServerSpec(USUAL.version(), 1, 1 << 30, Path.of("/no/such/jdk"));
    assertThatThrownBy(() -> LocalCluster.start(noJava))
        .isInstanceOf(ServerException.class)
        .hasMessageContainingAll("could not start", "/no/such/jdk");
  }
}
