package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Searches that are timed while a real cluster is written to. */
@Timeout(300)
@Tag("slow")
class WritesTest extends ProxiedCluster {
  private static final String LIVE =
      """
      data:
        orders: {generate: {name: orders, documents: 2000}}
      writes: {index: orders, rate: 100, updates: 0.2}
      variants:
        still: {CLUSTER, writes: none}
        often: {CLUSTER, settings: {refresh_interval: 200ms}}
        seldom: {CLUSTER, baseline: often}
      requests:
        count: {index: orders, body: {size: 0, track_total_hits: true, aggs: {s: {terms: {field: status}}}}}
      """;

  private static final String ALONE = LIVE.replaceAll("  (still|seldom): .*\n", "");

  @AfterEach
  void noIndexIsLeft() {
    assertThat(cluster.client().get("/_cat/indices?format=json&expand_wildcards=all")).isEmpty();
  }

  @Test
  void eachBlockWritesTheSameBulksToACopyOfOneIndex() throws IOException {
    Path file = write(LIVE + "load: {rate: 20, duration: 2s}\nbudget: 4s\nrounds: 2");

    assertThat(Outcome.of("run", file, "--out", folder.resolve("out")).hasStatus(0).out())
        .contains(
            "writes: none",
            "100/s to orders, 20% of them updates",
            "time until a write is visible",
            "time in merges",
            "time in refreshes");

    JsonNode measurements = Outcome.json(folder.resolve("out/summary.json")).path("measurements");
    assertThat(measurements.at("/0/values/visibility").isNull()).isTrue();
    // Ten bulks, spread over a second, wait for its one refresh.
    assertThat(measurements.at("/2/values/visibility").asDouble()).isGreaterThan(0.4e9);
    assertThat(proxy.calls).filteredOn(call -> call.kind().equals("PUT /INDEX")).hasSize(1);
    assertThat(
            proxy.calls.stream()
                .filter(call -> call.body().contains("_write-"))
                .map(Proxy.Call::body)
                .distinct())
        .hasSize(25);
    assertThat(proxy.calls)
        .filteredOn(call -> call.body().contains("_write-"))
        .noneMatch(call -> call.target().contains("layout1-"));
    assertThatTheDryRunNamesEveryCall();
  }

  @Test
  void answersThatDifferOnlyAfterTheWritesAreInvalid() throws IOException {
    // The filter passes every loaded document, and hides one that is written.
    String experiment =
        LIVE.replace(
            "count: {index: orders,",
            "count: {per_variant: {seldom: {body: {size: 0, track_total_hits: true, aggs: {s: {terms: {field: status}}}, query: {bool: {must_not: {ids: {values: [_write-1]}}}}}}}, index: orders,");

    assertThat(run(experiment).hasStatus(3).out())
        .contains("between seldom (variant) and often (baseline)", "after the writes, ")
        .doesNotContain("and still (baseline)");
  }

  @Test
  void aWriteRateThatCannotBeHeldIsNoSample() throws IOException {
    proxy.faults =
        call ->
            call.body().contains("_write-")
                ? (client, real) -> {
                  synchronized (this) {
                    LockSupport.parkNanos(Duration.ofMillis(250).toNanos());
                  }
                  return Proxy.write(client, 200, "", real);
                }
                : null;

    assertThat(run(ALONE.replace("200ms", "-1")).hasStatus(3).out())
        .containsPattern(
            "the write rate cannot be held: 100/s to orders.* the server took [34]\\d\\.\\d/s");
    assertThat(Outcome.json(folder.resolve("out/summary.json")).at("/measurements/0/calls").asInt())
        .isZero();
  }

  @Test
  void a429EndsTheVariant() throws IOException {
    proxy.intercepted = call -> call.body().contains("_write-") ? Proxy.reply(429, "{}") : null;

    assertThat(run(ALONE).hasStatus(3).out()).contains("rejected a whole bulk with HTTP 429");
  }

  @Test
  void ctrlCDuringABlockLeavesNoIndex() throws Exception {
    assertThat(interruptAtBulk(ALONE)).contains("interrupted");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      seldom: {CLUSTER, | seldom: {target: engine, | variant 'seldom' is the engine, which takes no 'writes'
      writes: none      | writes: off              | or none
      rate: 100,        | rat: 100,                | Did you mean 'rate'?
      rate: 100,        | ''                       | 'writes.rate' is missing
      {index: orders, rate | {index: order, rate   | Did you mean 'orders'?
      """)
  void mistakesAreNamed(String from, String to, String message) throws IOException {
    assertThat(run(LIVE.replace(from, to)).hasStatus(2).err()).contains("experiment.yaml", message);
    assertThat(proxy.calls).isEmpty();
  }
}
