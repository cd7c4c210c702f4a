package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.cluster.ServerSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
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

  /** Of the experiment that has just run. Returns the dry run's text. */
  String assertThatTheDryRunNamesEveryCall() {
    List<Proxy.Call> sent = List.copyOf(proxy.calls);
    String plan =
        Outcome.of("run", folder.resolve("experiment.yaml"), "--quick", "--dry-run")
            .hasStatus(0)
            .out();
    for (Proxy.Call call : sent) {
      assertThat(plan).containsPattern(Pattern.quote(call.kind()) + "[:, ]");
      Map.of(
              "\"profile\"",
              "with profile",
              "\"track_total_hits\":true",
              "with track_total_hits",
              "\"ids\"",
              "to some ids",
              "65536",
              "shard_size of 65,536",
              "random_score",
              "samples")
          .forEach(
              (sign, words) ->
                  assertThat(
                          !call.body().contains(sign)
                              || call.target().contains("_bulk")
                              || plan.contains(words))
                      .as(words)
                      .isTrue());
    }
    assertThat(plan).containsPattern("Should take about \\d+");
    assertThat(proxy.calls).isEqualTo(sent);
    return plan;
  }

  /** Presses Ctrl-C while the run is sending bulks, and returns what it printed. */
  String interruptAtBulk(String experiment) throws Exception {
    CountDownLatch bulks = new CountDownLatch(4);
    proxy.faults =
        call -> {
          if (call.target().contains("_bulk")) {
            bulks.countDown();
          }
          return null;
        };
    try (Launched run =
        Launched.start(folder, Map.of(), "run", write(experiment).toString(), "--budget", "8s")) {
      bulks.await();
      run.interrupt();
      assertThat(run.log()).doesNotContain("\tat ");
      return run.log();
    }
  }

  /** In the body, ' stands for ". */
  static void send(String method, String path, String body) {
    cluster.client().send(method, path, body.replace('\'', '"').getBytes(UTF_8));
  }
}
