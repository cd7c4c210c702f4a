package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Containers need Docker and an image of Elasticsearch, which SHARDBENCH_TEST_IMAGE names. */
@Timeout(600)
class ContainerTest {
  private static final String IMAGE = "SHARDBENCH_TEST_IMAGE";
  private static final String EXPERIMENT =
      """
      data:
        orders: {generate: {name: orders, documents: 500}}
      variants:
        plain: {target: elasticsearch, heap: 512m, cpus: 1, launch: docker}
        copied: {target: elasticsearch, heap: 512m, cpus: 1, launch: docker, replicas: 1}
      requests:
        statuses: {index: orders, body: {size: 0, aggs: {a: {terms: {field: status}}}}}
      load: {rate: 20, duration: 3s, events: [{at: 1s, kill: 2}, {at: 2s, start: 2}]}
      """;

  @TempDir Path folder;

  @Test
  @EnabledIfEnvironmentVariable(named = IMAGE, matches = ".+")
  void twoLimitedNodesOnLoopbackSurviveAnEventAndAreRemovedOnCtrlC() throws Exception {
    Files.writeString(folder.resolve("e.yaml"), EXPERIMENT);
    List<String> before = docker("ps", "-aq");
    try (Launched run =
        Launched.start(
            folder,
            Map.of(),
            "run",
            "e.yaml",
            "--quick",
            "--rounds",
            "5000",
            "--out",
            "out",
            "--launch",
            "docker",
            "--image",
            System.getenv(IMAGE),
            "--nodes",
            "2")) {
      run.awaitLog("Round 1 ");
      List<String> ours =
          docker("ps", "-aq").stream()
              .filter(id -> !before.contains(id))
              .filter(ContainerTest::isNode)
              .toList();
      assertThat(ours)
          .flatMap(id -> docker("inspect", "-f", "{{.HostConfig.NanoCpus}}", id))
          .containsExactlyInAnyOrder("0", "1000000000", "1000000000");
      assertThat(ours.stream().flatMap(id -> docker("port", id).stream()))
          .hasSize(2)
          .allMatch(port -> port.contains("-> 127.0.0.1:"));
      run.interrupt();
      assertThat(run.log()).contains("interrupted").doesNotContain("\tat ");
      assertThat(docker("ps", "-aq")).doesNotContainAnyElementsOf(ours);
    }
    JsonNode copied =
        Outcome.json(folder.resolve("out/run.json")).at("/experiments/0/requests/1/measurements/1");
    assertThat(copied.at("/answers/plain/status").asText()).isEqualTo("EQUAL");
    assertThat(Outcome.json(folder.resolve("out/run.json")).findValue("greenMillis").asLong())
        .isPositive();
  }

  @Test
  void withNoDockerItSaysSoInOneLine() throws Exception {
    Files.writeString(folder.resolve("e.yaml"), EXPERIMENT);
    Map<String, String> noDocker = Map.of("DOCKER_HOST", "unix://" + folder.resolve("none.sock"));
    try (Launched query = Launched.start(folder, noDocker, "query", "e.yaml", "--nodes", "2")) {
      assertThat(query.process().waitFor()).as(query.log()).isEqualTo(2);
      assertThat(query.log().lines().filter(line -> !line.startsWith("[")))
          .singleElement()
          .asString()
          .contains("Docker does not answer");
    }
  }

  private static boolean isNode(String id) {
    return docker("inspect", "-f", "{{.Config.Image}}", id).contains(System.getenv(IMAGE));
  }

  private static List<String> docker(String... arguments) {
    List<String> command = Stream.concat(Stream.of("docker"), Stream.of(arguments)).toList();
    try (BufferedReader output = new ProcessBuilder(command).start().inputReader(UTF_8)) {
      return output.lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
