package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.run.RunOptions;
import dev.shardbench.workloads.run.Runner;
import dev.shardbench.workloads.targets.Progress;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * Runs that end early: by Ctrl-C, by a kill, by a cluster that changes, and by a fault of our own.
 */
@Timeout(300)
class EarlyEndTest extends ProxiedCluster {
  private static final String TWO =
      """
      data: {orders: {generate: {name: orders, documents: 2000}}}
      variants: {one: {CLUSTER}, two: {CLUSTER, shards: 2}}
      requests: {all: {index: orders, body: {size: 0}}}
      """;

  private Launched start(String experiment, String... options) throws IOException {
    return Launched.start(
        folder,
        Map.of(),
        Stream.concat(
                Stream.of("run", write(experiment).toString(), "--out", "out"), Stream.of(options))
            .toArray(String[]::new));
  }

  private void assertThatEveryOutputSaysInterrupted(Launched run) throws IOException {
    assertThat(run.log()).contains("The run was interrupted.").doesNotContain("complete", "\tat ");
    assertThat(Outcome.json(folder.resolve("out/summary.json")).path("status").asInt())
        .isEqualTo(130);
    for (String file : List.of("summary.md", "junit.xml", "report.html")) {
      assertThat(folder.resolve("out").resolve(file)).content(UTF_8).contains("was interrupted");
    }
  }

  @Test
  void ctrlCInAScrollAsksForNoFurtherPageAndClearsIt() throws Exception {

    proxy.faults =
        call -> {
          boolean page = call.kind().equals("POST /_search/scroll");

          return !page
                  || proxy.calls.stream().filter(each -> each.kind().equals(call.kind())).count()
                      < 5
              ? null
              : (client, real) -> {
                // The reply never comes.
                LockSupport.parkNanos(Duration.ofMinutes(5).toNanos());
                return false;
              };
        };
    try (Launched run =
        start(
            TWO.replace(
                "body: {size: 0}",
                "params: {scroll: 1m}, pages: 1000, timeout: 10m, body: {size: 1}"))) {
      while (proxy.calls.stream().filter(call -> call.kind().equals("POST /_search/scroll")).count()
          < 5) {
        LockSupport.parkNanos(50_000_000);
      }
      run.interrupt();

      assertThat(run.endsWith(143)).contains("The run was interrupted.");
    }
    assertThat(
            proxy.calls.stream()
                .map(Proxy.Call::kind)
                .filter(kind -> kind.endsWith("/_search/scroll")))
        .hasSize(6)
        .endsWith("DELETE /_search/scroll");
  }

  @Test
  void ctrlCInTheRoundsShowsTheRatiosSoFar() throws Exception {
    try (Launched run = start(TWO, "--quick", "--rounds", "1000")) {
      run.awaitLog("Round 10 of");
      run.interrupt();

      assertThatEveryOutputSaysInterrupted(run);
    }
    assertThat(comparison("all").path("verdict").asText()).isEqualTo("unfinished");
    assertThat(comparison("all").path("ratio").asDouble()).isPositive();
  }

  @Test
  void ctrlCWhileStacksAreSampledIsAnInterruption() throws Exception {
    try (Launched run =
        start(TWO.replace("CLUSTER", "target: engine, heap: 256m"), "--quick", "--profile")) {
      run.awaitLog("Sampling the stacks");
      run.interrupt();

      assertThatEveryOutputSaysInterrupted(run);
    }
  }

  @Test
  void aKilledRunHasSaidHowToUndoEachChange() throws Exception {
    String experiment =
        TWO.replace("shards: 2", "cluster_settings: {search.max_buckets: 777}")
            .replace("{index: orders, body: {size: 0}}", "{ingest: {}}");
    CountDownLatch secondIndex = new CountDownLatch(2);
    proxy.faults =
        call -> {
          if (call.kind().equals("PUT /INDEX")) {
            secondIndex.countDown();
          }
          return secondIndex.getCount() > 0
              ? null
              : (client, real) -> {
                LockSupport.parkNanos(Duration.ofMinutes(5).toNanos());
                return false;
              };
        };
    try (Launched run = start(experiment, "--allow-cluster-settings")) {
      secondIndex.await();
      run.process().destroyForcibly().onExit().join();
      assertThat(cluster.client().get("/_cluster/settings").toString()).contains("777");
      assertThat(cluster.client().get("/_cat/indices?format=json&expand_wildcards=all")).hasSize(1);

      Pattern.compile("undo that with: (\\w+) (\\S+) ?(.*)")
          .matcher(run.log())
          .results()
          .forEach(
              call ->
                  cluster
                      .client()
                      .attempt(call.group(1), call.group(2), call.group(3).getBytes(UTF_8)));
    }
    assertThat(cluster.client().get("/_cluster/settings").toString()).doesNotContain("777");
    assertThat(cluster.client().get("/_cat/indices?format=json&expand_wildcards=all")).isEmpty();
  }

  @Test
  void aNodeThatJoinsBeforeAnyRoundIsCheckedLeavesNoRatio() throws IOException {
    proxy.faults =
        call ->
            call.kind().equals("GET /_nodes")
                    && proxy.calls.stream().anyMatch(each -> each.target().equals("/_cat"))
                ? Proxy.edited(
                    real ->
                        real.replace(
                            "\"nodes\":{", "\"nodes\":{\"new\":{\"version\":\"8.19.21\"},"))
                : null;

    assertThat(run(TWO).hasStatus(3).out())
        .contains("went from 1 to 2", "has no timed calls: the cluster's nodes changed");
    assertThat(comparison("all").path("ratio").isNull()).isTrue();
  }

  @Test
  void aFaultOfOurOwnHasStatus5AndItsTraceNeedsVerbose() throws IOException {
    RunOptions options = new RunOptions(1, true, null, null, false, false, null, false, "test");
    Progress silent =
        (Progress)
            java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Progress.class},
                (self, method, arguments) -> null);
    RunRecord run =
        new Runner(options, silent, soFar -> {})
            .run(
                List.of(ExperimentFile.read(write(TWO)).parse(true)),
                (experiment, session) -> {
                  throw new IllegalStateException("out of step");
                });
    RunFile.write(run, folder.resolve("run.json"));

    for (List<String> verbose : List.of(List.<String>of(), List.of("--verbose"))) {
      StringWriter text = new StringWriter();
      PrintWriter both = new PrintWriter(text, true);
      int status =
          Shardbench.execute(
              both,
              both,
              Stream.concat(
                      Stream.of("report", folder.resolve("run.json").toString()), verbose.stream())
                  .toArray(String[]::new));

      assertThat(status).isEqualTo(5);
      assertThat(text.toString())
          .contains("a fault in Shardbench itself: java.lang.IllegalStateException: out of step")
          .doesNotContain("bad input");
      assertThat(text.toString().contains("EarlyEndTest.java")).isEqualTo(!verbose.isEmpty());
    }
  }
}
