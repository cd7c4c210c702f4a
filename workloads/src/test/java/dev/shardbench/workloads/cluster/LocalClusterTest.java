package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import dev.shardbench.workloads.provision.MavenZip;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.elasticsearch.ExistingIndex;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
  void aMissingModulePointsToTheWholeServers() {
    byte[] mapping =
        "{\"mappings\": {\"properties\": {\"a\": {\"type\": \"scaled_float\"}}}}".getBytes(UTF_8);
    assertThatThrownBy(() -> TestCluster.get().client().send("PUT", "/no-module", mapping))
        .hasMessageContainingAll("scaled_float", "'home'", "'launch: docker'", "'url'");
  }

  @Test
  void startsOpenSearchFromAHomeWithoutItsSettingsAndWritesNothingThere(@TempDir Path home)
      throws IOException {
    Product product = Product.OPENSEARCH;
    MavenZip.unpack(product.zip(product.usualVersion()), home);
    Files.writeString(
        home.resolve("config/opensearch.yml"), "path.data: " + home.resolve("precious"));
    Map<Path, Long> before = modificationTimes(home);
    ServerSpec.Launch launch = new ServerSpec.Processes(home, ServerSpec.OWN_JAVA);
    try (LocalCluster cluster =
        LocalCluster.start(new ServerSpec(product, product.usualVersion(), 1, 256 << 20, launch))) {
      assertThat(cluster.name()).isEqualTo("OpenSearch 2.19.6");
      cluster.client().send("PUT", "/one/_doc/1?refresh", "{\"a\": 1}".getBytes(UTF_8));
      assertThat(new ExistingIndex(cluster.client(), "one", Duration.ofMinutes(1)).sample("a", 1))
          .containsExactly(IntNode.valueOf(1));
    }
    assertThat(modificationTimes(home)).isEqualTo(before);
  }

  @Test
  void openSearchFindsItsVectorLibraries(@TempDir Path home) throws IOException {
    for (String folder : List.of("bin", "config", "plugins/opensearch-knn/lib")) {
      Files.createDirectories(home.resolve(folder));
    }
    Files.createFile(home.resolve("plugins/opensearch-knn/lib/libopensearchknn_faiss.so"));
    Path script =
        Files.writeString(
            home.resolve("bin/opensearch"), "#!/bin/sh\nls \"${LD_LIBRARY_PATH%%:*}\"\n");
    assertThat(script.toFile().setExecutable(true, false)).isTrue();
    ServerSpec.Launch launch = new ServerSpec.Processes(home, ServerSpec.OWN_JAVA);

    assertThatThrownBy(
            () ->
                LocalCluster.start(
                    new ServerSpec(Product.OPENSEARCH, "2.19.6", 1, 256 << 20, launch)))
        .hasMessageContaining("libopensearchknn_faiss.so");
  }

  private static Map<Path, Long> modificationTimes(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.collect(Collectors.toMap(file -> file, file -> file.toFile().lastModified()));
    }
  }

  @Test
  void showsTheCauseWhenItCannotStart() {
    ServerSpec noJava = USUAL.withLaunch(new ServerSpec.Processes(null, Path.of("/no/such/jdk")));
    assertThatThrownBy(() -> LocalCluster.start(noJava))
        .isInstanceOf(ServerException.class)
        .hasMessageContainingAll("could not start", "/no/such/jdk");
  }
}
