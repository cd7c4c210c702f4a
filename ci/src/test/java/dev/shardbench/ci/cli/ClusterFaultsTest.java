package dev.shardbench.ci.cli;

import static dev.shardbench.ci.cli.ClusterAtUrlTest.LOADING;
import static dev.shardbench.ci.cli.ClusterAtUrlTest.READING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The command line when calls to a cluster fail. */
@Timeout(300)
@Tag("slow")
class ClusterFaultsTest extends ProxiedCluster {
  @BeforeAll
  static void fill() {
    ClusterAtUrlTest.fill();
  }

  @Test
  void aFailedRequestForExactTermsIsReported() throws IOException {
    proxy.faults = call -> call.body().contains("65536") ? Proxy.reply(429, "{}") : null;

    assertThat(run(LOADING).hasStatus(0).out())
        .contains("request for exact terms failed: HTTP 429");
    assertThat(comparison("top").path("answers").asText()).isEqualTo("not_checked");
  }

  static Stream<Arguments> spoiltReplies() {
    return Stream.of(
        spoilt("HTTP 429", Proxy.reply(429, "{}")),
        spoilt(
            "cut short",
            (client, real) -> Proxy.write(client, 200, "", Arrays.copyOf(real, real.length - 5))),
        spoilt(
            "clusters were skipped",
            Proxy.edited(
                real ->
                    real.replace(
                        "\"hits\":{", "\"_clusters\":{\"total\":2,\"skipped\":1},\"hits\":{"))),
        spoilt(
            "came compressed (gzip)",
            (client, real) ->
                Proxy.write(
                    client, 200, "Content-Encoding: gzip\r\n", new byte[] {0x1f, (byte) 0x8b})),
        spoilt(
            "within the timeout of 2000 ms",
            (client, real) -> {
              client.write("HTTP/1.1 200 X\r\nContent-Length: 100000\r\n\r\n".getBytes(UTF_8));
              while (true) {
                client.write(' ');
                LockSupport.parkNanos(100_000_000);
              }
            }));
  }

  private static Arguments spoilt(String cause, Proxy.Fault fault) {
    return Arguments.of(cause, fault);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("spoiltReplies")
  void oneFailedTimedCallSpoilsOnlyItsOwnComparison(String cause, Proxy.Fault fault)
      throws IOException {
    AtomicBoolean spoilt = new AtomicBoolean();
    // Only a connection for timed calls begins with an empty call.
    proxy.faults =
        call ->
            call.body().contains("u75")
                    && proxy.calls.stream().anyMatch(each -> each.target().equals("/_cat"))
                    && !spoilt.getAndSet(true)
                ? fault
                : null;

    assertThat(run(READING).hasStatus(3).out()).contains(cause).doesNotContain("Ended early");
    assertThat(comparison("bad").path("verdict").asText()).isEqualTo("invalid");
    assertThat(comparison("good").path("ratio").asDouble()).isPositive();
  }

  @Test
  void aConnectionThatWasClosedWhileIdleIsOpenedAgain() throws IOException {
    proxy.faults =
        call ->
            call.kind().endsWith("_search")
                ? (client, real) -> !Proxy.write(client, 200, "", real)
                : null;

    run(READING).hasStatus(0);

    assertThat(comparison("bad").path("ratio").asDouble()).isPositive();
  }

  @Test
  void aFailedEmptyCallCostsOnlyThatFigure() throws IOException {
    proxy.dropped = call -> call.target().equals("/_cat");

    run(READING).hasStatus(0);

    assertThat(comparison("good").path("ratio").asDouble()).isPositive();
    assertThat(
            Outcome.json(folder.resolve("out/run.json"))
                .at("/experiments/0/variants/0/emptyCallNanos")
                .isNumber())
        .isFalse();
  }

  @Test
  void cleanUpTriesAgainAndNamesWhatIsStillLeft() throws IOException {
    AtomicInteger deletes = new AtomicInteger();
    proxy.dropped =
        call ->
            call.method().equals("DELETE")
                && (call.target().contains("layout2") || deletes.incrementAndGet() < 3);

    Outcome outcome = run(LOADING);

    List<String> left =
        cluster.client().get("/shardbench-*").propertyStream().map(Map.Entry::getKey).toList();
    left.forEach(index -> send("DELETE", "/" + index, ""));
    assertThat(left).singleElement().asString().endsWith("layout2-orders");
    String removal = "DELETE /" + left.get(0);
    assertThat(outcome.hasStatus(2).out()).contains(removal);
    for (String summary : List.of("summary.md", "summary.json", "junit.xml", "report.html")) {
      assertThat(folder.resolve("out").resolve(summary)).content(UTF_8).contains(removal);
    }
  }

  @Test
  void aQueryThatLeavesAnIndexSaysSo() throws IOException {
    proxy.dropped = call -> call.method().equals("DELETE");

    Outcome outcome = Outcome.of("query", write(LOADING));

    String left = cluster.client().get("/shardbench-*").fieldNames().next();
    send("DELETE", "/" + left, "");
    assertThat(outcome.hasStatus(2).err()).contains("DELETE /" + left);
  }
}
