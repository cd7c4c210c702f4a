package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Errors, several addresses, real writes and a log's times, on a real cluster behind proxies. */
@Timeout(300)
@Tag("slow")
class ProductionLoadTest extends ProxiedCluster {
  private static final String DATA =
      "data: {orders: {generate: {name: orders, documents: 2000}}}\n";
  private static final String REQUEST =
      "requests: {sums: {index: orders, body: {size: 0, aggs: {a: {terms: {field: status}, aggs: {sum: {sum: {field: amount}}}}}}}}\n";
  private static final String ONE = DATA + REQUEST + "variants: {one: {CLUSTER}}\n";

  private JsonNode mix() throws IOException {
    return Outcome.json(folder.resolve("out/summary.json"))
        .path("measurements")
        .valueStream()
        .filter(each -> each.path("request").asText().equals("mix"))
        .findFirst()
        .orElseThrow();
  }

  private static long searches(Proxy proxy) {
    return proxy.calls.stream().filter(call -> call.target().contains("_search")).count();
  }

  @Test
  void aReplyThatLacksShardsIsCountedAndTheTimelineHasTheServersStatistics() throws IOException {
    AtomicInteger searches = new AtomicInteger();
    proxy.faults =
        call ->
            call.target().contains("_search") && searches.incrementAndGet() % 10 == 0
                ? Proxy.edited(real -> real.replace("\"successful\":1", "\"successful\":0"))
                : null;
    Path file = write(ONE + "load: {rate: 50, duration: 2s, errors: {at_most: 0.2}}");
    Outcome.of("run", file, "--rounds", "2", "--budget", "8s", "--out", folder.resolve("out"))
        .hasStatus(0);

    assertThat(mix().at("/errors/kinds").toString()).isEqualTo("{\"partial\":20}");
    assertThat(mix().path("error_rate").asDouble()).isEqualTo(0.1);
    assertThat(
            Outcome.json(folder.resolve("out/run.json"))
                .findValue("intervals")
                .get(1)
                .path("server"))
        .hasSize(5);
    assertThat(Files.readString(folder.resolve("out/report.html")))
        .contains("Failed calls", "Garbage collection");

    run(ONE + "load: {rate: 50}").hasStatus(3);
  }

  @Test
  void callsAreSpreadOverTheAddressesThatAnswer() throws IOException {
    Proxy closed = new Proxy(cluster.address());
    closed.close();
    try (Proxy second = new Proxy(cluster.address())) {
      String urls = String.join("', '", closed.url(), proxy.url(), second.url());
      run(DATA
              + REQUEST
              + "variants: {one: {target: elasticsearch, url: ['"
              + urls
              + "']}}\nload: {rate: 100}")
          .hasStatus(0);

      assertThat((double) searches(second) / searches(proxy)).isBetween(0.7, 1.4);
      assertThat(Files.readString(folder.resolve("out/report.html")))
          .contains(closed.url() + " (did not answer)");
    }
  }

  @Test
  void anAddressOfAnotherClusterIsRefused() throws IOException {
    try (Proxy other = new Proxy(cluster.address())) {
      other.intercepted = call -> Proxy.reply(200, "{\"cluster_uuid\":\"other\"}");
      Outcome outcome =
          run(
              DATA
                  + REQUEST
                  + "variants: {one: {target: elasticsearch, url: ['"
                  + proxy.url()
                  + "', '"
                  + other.url()
                  + "']}}");

      assertThat(outcome.hasStatus(2).err()).contains(other.url() + " belongs to another cluster");
      assertThat(other.calls).hasSize(1);
    }
  }

  @Test
  void deletesAndPartialUpdatesLeaveTheCountsRightAndTheAnswersEqual() throws IOException {
    String variants =
        "variants: {plain: {CLUSTER}, routed: {CLUSTER, shards: 3, route_by: tenant}}\n";
    run(DATA
            + variants
            + REQUEST
            + "writes: {rate: 200, deletes: 0.3, partial_updates: 0.3, updates: 0.1}")
        .hasStatus(0);
    assertThat(comparison("sums").path("answers").asText()).isEqualTo("equal");
    assertThat(proxy.calls)
        .anyMatch(call -> call.body().contains("{\"update\":"))
        .anyMatch(call -> call.body().contains("{\"delete\":"));

    run(DATA
            + variants
            + "requests: {load: {ingest: {bulk_size: 100, clients: 8, deletes: 0.25, partial_updates: 0.25}}}")
        .hasStatus(0);
    assertThat(comparison("load").path("answers").asText()).isEqualTo("equal");
  }

  @Test
  void anAcknowledgedWriteThatIsMissingIsReported() throws IOException {
    AtomicInteger bulks = new AtomicInteger();
    proxy.intercepted =
        call -> {
          int number =
              call.target().contains("_bulk") && call.body().contains("_write-")
                  ? bulks.incrementAndGet() % 13
                  : -1;
          return number != 2 && number != 4
              ? null
              : Proxy.reply(number == 2 ? 429 : 200, "{\"errors\":false}");
        };
    run(ONE
            + "writes: {rate: 100, deletes: 0.3, partial_updates: 0.3}\nload: {rate: 20, errors: {at_most: 0.2}}")
        .hasStatus(0);

    assertThat(mix().at("/errors/missing_writes").asLong()).isEqualTo(20);
  }

  @Test
  void aLogsTimesGiveTheRateAndInitKeepsThem() throws IOException {
    String line =
        "{\"@timestamp\":\"2025-01-01T00:00:%02d.000Z\",\"event.action\":\"authentication_success\",\"url.path\":\"/orders/_search\",\"request.method\":\"POST\",\"request.body\":\"{\\\"size\\\":%d}\"}";
    Files.write(
        folder.resolve("audit.json"),
        IntStream.range(0, 40).mapToObj(second -> line.formatted(second, 1)).toList());
    run(DATA
            + "variants: {one: {CLUSTER}}\ntraffic: {file: audit.json}\nload: {arrivals: logged, speed: 50}")
        .hasStatus(0);
    assertThat(mix().path("rate").asDouble()).isBetween(40.0, 55.0);

    Files.delete(folder.resolve("experiment.yaml"));
    Outcome.of("init", "--traffic", folder.resolve("audit.json"), "--out", folder).hasStatus(0);
    Files.writeString(
        folder.resolve("experiment.yaml"),
        "\nload: {arrivals: logged, speed: 50}\n",
        StandardOpenOption.APPEND);
    assertThat(Outcome.of("run", folder.resolve("experiment.yaml"), "--dry-run").hasStatus(0).out())
        .contains("about 1,800");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "CLUSTER | load: {rate: 5, events: [{at: 1s, kill: 1}]} | only for a cluster that Shardbench starts",
        "target: elasticsearch | load: {rate: 5, events: [{at: 1s, kill: 2}]} | has no node 2",
        "target: elasticsearch | load: {rate: 5, events: [{at: 1s, start: 1}]} | node 1 is running already",
        "target: elasticsearch | load: {events: [{at: 2s, stop: 1}, {at: 1s, start: 1}]} | in the order of their times",
        "target: elasticsearch | load: {duration: 3s, events: [{at: 3s, stop: 1}]} | beyond the last",
        "target: elasticsearch | load: {rate: highest, limit: {p99: 1s}, events: [{at: 3s, stop: 1}]} | do not go with 'rate: highest'",
        "CLUSTER | load: {rate: 5, speed: 2} | goes only with 'arrivals: logged'",
        "CLUSTER | load: {arrivals: logged} | needs the times of a log",
        "CLUSTER | load: {arrivals: logged, times: {other: [1, 2]}} | no times for request 'sums'",
        "CLUSTER | load: {arrivals: logged, times: {sums: [1, 1]}} | have the same time",
        "CLUSTER | expect: [{request: sums, variant: one, error_rate: {at_most: 0.1}}] | goes only with 'load.errors'",
        "CLUSTER | writes: {rate: 5, deletes: 0.6, updates: 0.6} | add up to more than 1",
        "CLUSTER | writes: {rate: 5000, deletes: 0.6} | each once, and there are 2,000",
        "CLUSTER, aws: {region: eu-west-1, secret_key: abc} | title: t | Credentials come from the environment",
        "CLUSTER, aws: {region: eu-west-1, service: aoss} | title: t | cannot load 'data'"
      })
  void aMistakeIsNamedWithItsLine(String variant, String keys, String message) throws IOException {
    assertThat(
            run(DATA + REQUEST + "variants: {one: {" + variant + "}}\n" + keys).hasStatus(2).err())
        .contains(message, "experiment.yaml, line");
  }
}
