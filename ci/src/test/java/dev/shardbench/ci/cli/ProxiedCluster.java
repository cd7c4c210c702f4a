package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.cluster.ServerSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A real cluster for each test class, and a proxy before it for each test. CLUSTER in an experiment
 * stands for the proxy's target and url.
 */
abstract class ProxiedCluster {
  static LocalCluster cluster;
  @TempDir Path folder;
  Proxy proxy;

  @BeforeAll
  static void startCluster() {
    ServerSpec usual = ServerSpec.DEFAULT;
    cluster =
        LocalCluster.start(
            new ServerSpec(usual.product(), usual.version(), 1, 512 << 20, usual.launch()));
  }

  @AfterAll
  static void stopCluster() {
    cluster.close();
  }

  @BeforeEach
  void startProxy() throws IOException {
    proxy = new Proxy(cluster.address());
  }

  @AfterEach
  void stopProxy() throws IOException {
    proxy.close();
  }

  String onCluster(String experiment) {
    return experiment.replace("CLUSTER", "target: elasticsearch, url: '" + proxy.url() + "'");
  }

  Path write(String experiment) throws IOException {
    return Files.writeString(folder.resolve("experiment.yaml"), onCluster(experiment));
  }

  Outcome run(String experiment) throws IOException {
    return Outcome.ofRun(folder, onCluster(experiment));
  }

  JsonNode comparison(String request) throws IOException {
    return Outcome.json(folder.resolve("out/summary.json"))
        .path("comparisons")
        .valueStream()
        .filter(each -> each.path("request").asText().equals(request))
        .findFirst()
        .orElseThrow();
  }

  /** In the body, ' stands for ". */
  static void send(String method, String path, String body) {
    cluster.client().send(method, path, body.replace('\'', '"').getBytes(UTF_8));
  }
}
