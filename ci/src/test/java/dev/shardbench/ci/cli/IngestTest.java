package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Indexing as a request, on a real cluster and on the engine. */
@Timeout(300)
@Tag("slow")
class IngestTest extends ProxiedCluster {
  private static final String TWO =
      """
      data:
        orders: {generate: {name: orders, documents: 2000}}
      variants:
        plain: {CLUSTER}
        routed: {CLUSTER, shards: 3, route_by: tenant, settings: {refresh_interval: 30s}}
      requests:
        load:
          ingest: {index: orders, bulk_size: 500, clients: 2, updates: 0.2}
          per_variant: {routed: {ingest: {bulk_size: 1250}}}
      """;

  private JsonNode summary() throws IOException {
    return Outcome.json(folder.resolve("out/summary.json"));
  }

  @AfterEach
  void noIndexIsLeft() {
    assertThat(cluster.client().get("/_cat/indices?format=json&expand_wildcards=all")).isEmpty();
  }

  @Test
  void everyLoadHasAFreshIndexAndTheSameBulks() throws IOException {
    assertThat(run(TWO).hasStatus(0).out())
        .contains("time until merged", "size on disk", "documents/s", "No segments were merged");

    assertThat(summary().path("comparisons").findValuesAsText("metric"))
        .containsExactly("time", "disk");
    assertThat(comparison("load").path("answers").asText()).isEqualTo("equal");
    List<String> lifeCycle =
        proxy.calls.stream()
            .map(Proxy.Call::kind)
            .filter(kind -> kind.endsWith(" /INDEX") && !kind.startsWith("GET"))
            .toList();
    assertThat(String.join("", lifeCycle)).matches("(PUT /INDEXDELETE /INDEX){8,}");
    assertThat(
            proxy.calls.stream()
                .filter(call -> call.target().contains("_bulk"))
                .map(Proxy.Call::body)
                .distinct()
                .map(body -> body.lines().count() / 2))
        .containsExactly(500L, 500L, 500L, 500L, 500L, 1250L, 1250L);
    assertThat(proxy.calls)
        .filteredOn(call -> call.body().contains("number_of_shards"))
        .allMatch(
            call ->
                call.body().contains(call.body().contains("shards\":3") ? "\"30s\"" : "\"1s\""));
    assertThatTheDryRunNamesEveryCall();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      429 | {"error": {"reason": "rejected execution"}} | a whole bulk with HTTP 429 (rejected execution). It could not keep up
      200 | {"errors": true, "items": [{"index": {"status": 201}}, {"index": {"status": 429, "error": {"reason": "queue"}}}]} | 1 of a bulk's 2 documents, the first at document 2, with HTTP 429
      200 | {"errors": true, "items": [{"index": {"status": 500, "error": {"reason": "No space left on device"}}}]} | Its disk is full
      200 | {"errors": false} | documents after 2,000 were written
      """)
  void aBulkThatIsNotTakenMakesTheComparisonInvalid(int status, String reply, String message)
      throws IOException {
    AtomicInteger loads = new AtomicInteger();
    proxy.intercepted =
        call -> {
          loads.addAndGet(call.kind().equals("PUT /INDEX") ? 1 : 0);
          return loads.get() == 4
                  && call.target().contains("_bulk")
                  && call.body().matches("(?s)[^\n]*\"_id\":\"1\".*")
              ? Proxy.reply(status, reply)
              : null;
        };

    assertThat(run(TWO).hasStatus(3).out()).contains(message);
    assertThat(comparison("load").path("verdict").asText()).isEqualTo("invalid");
  }

  @Test
  void mergesAreCountedAndTheNoteOnTheirLackGoes() throws IOException {
    // Each refresh makes a segment, and a few segments make a merge.
    String experiment =
        """
        data:
          orders: {generate: {name: orders, documents: 8000}}
        variants:
          merging: {CLUSTER, settings: {refresh_interval: 5ms, merge.policy.segments_per_tier: 2}}
        requests: {load: {ingest: {bulk_size: 200}}}
        """;

    assertThat(run(experiment).hasStatus(0).out()).doesNotContain("No segments were merged");

    JsonNode values = summary().at("/measurements/0/values");
    assertThat(values.path("merge_time").asDouble()).isPositive();
    assertThat(values.path("time").asDouble())
        .isGreaterThan(values.path("acknowledged").asDouble());
  }

  @Test
  void aRejectedDocumentIsNamedButItsValueIsNotPosted() throws IOException {
    String experiment =
        """
        data:
          notes: {documents: [{n: "1"}, {n: secret}], mappings: {properties: {n: {type: keyword}}}}
        variants:
          text: {CLUSTER}
          number: {CLUSTER, mappings: {notes: {properties: {n: {type: long}}}}}
        requests: {load: {ingest: {}}}
        """;

    assertThat(run(experiment).hasStatus(3).out())
        .contains("the first at document 2, with HTTP 400", "secret");
    assertThat(Files.readString(folder.resolve("out/summary.md")))
        .contains("HTTP 400")
        .doesNotContain("secret");
  }

  @Test
  void mergesThatNeverEndFailTheCall() throws IOException {
    proxy.faults =
        call ->
            call.target().contains("_stats/merge")
                ? Proxy.reply(200, "{\"_all\": {\"total\": {\"merges\": {\"current\": 1}}}}")
                : null;

    assertThat(
            run(TWO.replace("documents: 2000", "documents: 20")
                    .replace("    ingest: {index", "    timeout: 1s\n    ingest: {index"))
                .hasStatus(3)
                .out())
        .contains("did not finish merging");
  }

  @Test
  void theCallsAfterTheBulksUseTheirConnection() throws IOException {
    run(TWO.replace("clients: 2", "clients: 1")).hasStatus(0);

    Set<Object> ofBulks =
        proxy.calls.stream()
            .filter(call -> call.target().contains("_bulk"))
            .map(proxy.connections::get)
            .collect(Collectors.toSet());
    assertThat(proxy.calls)
        .filteredOn(call -> call.target().matches(".*/(_refresh|_flush|_stats/merge.*)"))
        .isNotEmpty()
        .allMatch(call -> ofBulks.contains(proxy.connections.get(call)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ingest: {index: orders}", "{index: orders, body: {}}"})
  void aDiskNearItsFloodStageIsRefusedBeforeAnyWrite(String request) throws IOException {
    String disks =
"""
{"nodes": {
  "hot": {"roles": ["data_content", "data_hot"], "fs": {"total": {"total_in_bytes": 1000000000, "available_in_bytes": 50100000}}},
  "cold": {"roles": ["data_cold"], "fs": {"total": {"total_in_bytes": 900000000000, "available_in_bytes": 800000000000}}}}}
""";
    proxy.faults =
        call ->
            call.target().contains("stats/fs")
                ? Proxy.edited(
                    real -> real.matches(".*data_content.*available_in_bytes.*") ? disks : real)
                : null;

    assertThat(run(TWO.replaceFirst("(?s)  load:.*", "  load:\n    " + request)).hasStatus(2).err())
        .contains("Too little free disk on " + proxy.url(), "It was not written");
    assertThat(proxy.calls).allMatch(call -> call.method().equals("GET"));
  }

  @Test
  void ctrlCDuringALoadLeavesNoIndex() throws Exception {
    assertThat(interruptAtBulk(TWO.replace("bulk_size: 500", "bulk_size: 5")))
        .contains("interrupted");
  }

  @Test
  void aGateFailsOnAMappingThatMakesTheIndexLarger() throws IOException {
    String base =
        """
        data:
          orders: {generate: {name: orders, documents: 3000}}
        variants:
          ours: {CLUSTER}
        requests: {load: {ingest: {index: orders}}}
        """;
    Path before = Files.writeString(folder.resolve("base.yaml"), onCluster(base));
    Path after =
        write(
            base.replace(
                "{CLUSTER}",
                "{CLUSTER, mappings: {orders: {properties: {product: {type: text, term_vector: with_positions_offsets, fields: {raw: {type: keyword}}}}}}}"));

    assertThat(
            Outcome.of("gate", after, "--base", before, "--quick", "--out", folder.resolve("out"))
                .hasStatus(1)
                .out())
        .contains("Failed: experiment: load by size on disk on ours");
  }

  @Test
  void theEngineIsJudgedByTimeProcessorAndDiskBesideASearch() throws IOException {
    String experiment =
        TWO.replace("CLUSTER", "target: engine").replace(", settings: {refresh_interval: 30s}", "")
            + "  all: {index: orders, body: {size: 0, aggs: {s: {terms: {field: status}}}}}\n";

    run(experiment).hasStatus(0);

    assertThat(
            summary()
                .path("comparisons")
                .valueStream()
                .filter(each -> each.path("variant_value").asDouble() > 0)
                .map(each -> each.path("request").asText() + " " + each.path("metric").asText()))
        .contains("load time", "load cpu", "load disk", "all time", "all cpu");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      documents: 2000}}  | documents: 2000}, ids: auto}          | 'updates' needs one id for each document
      clients: 2         | client: 2                             | Did you mean 'clients'?
      updates: 0.2       | updates: 1                            | a share from 0 to 0.95
      index: orders,     | index: order*,                        | unknown index 'order*'
      per_variant:       | routing: a\\n    per_variant:        | 'routing' does not go with 'ingest'
      plain: {CLUSTER}   | plain: {target: sql}                  | variant 'plain' takes no 'ingest'
      routed: {CLUSTER,  | routed: {target: engine,              | the engine takes no 'refresh_interval'
      requests:          | load: {rate: 5}\\nrequests:          | cannot be an 'ingest'
      requests:          | expect: [{request: load, variant: plain, p99: {at_most: 1s}}]\\nrequests: | 'p99' does not go with an 'ingest'
      """)
  void whatCannotBeHonouredIsRefused(String from, String to, String message) throws IOException {
    assertThat(run(TWO.replace(from, to.replace("\\n", "\n"))).hasStatus(2).err())
        .contains("experiment.yaml", message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "requests: {load: {ingest: {index: logs}}}",
        "writes: {index: logs, rate: 5}\nrequests: {all: {index: logs, body: {}}}"
      })
  void anExistingIndexIsNeverWritten(String keys) throws IOException {
    assertThat(run("variants: {theirs: {CLUSTER}}\n" + keys).hasStatus(2).err())
        .contains("never to an existing one");
    assertThat(proxy.calls).isEmpty();
  }
}
