package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each variant's index is the one that was asked for, whatever its kind. */
class DefinitionsTest extends ProxiedCluster {
  private static final String METRICS =
      """
      data:
        metrics:
          mappings: index.json
          documents:
            - {'@timestamp': '1999-03-04T10:01:00Z', pod: a, cpu: 1}
            - {'@timestamp': '2024-03-04T10:01:00Z', pod: b, cpu: 2}
            - {'@timestamp': '2024-03-04T10:02:00Z', pod: b, cpu: 4}
      requests:
        r: {index: metrics, body: {sort: [cpu], aggs: {cpu: {sum: {field: cpu}}}}}
      variants:
        today: {CLUSTER}
      """;
  private static final String DIMENSIONS =
      "'pod': {'type': 'keyword', 'time_series_dimension': true}, 'cpu': {'type': 'long', 'time_series_metric': 'gauge'}";

  private Outcome query(String experiment) throws IOException {
    return Outcome.of("query", write(experiment));
  }

  private void saveDefinition(String json) throws IOException {
    Files.writeString(
        folder.resolve("index.json"), json.replace("DIMENSIONS", DIMENSIONS).replace('\'', '"'));
  }

  private String report() throws IOException {
    return Files.readString(folder.resolve("out/run.json"));
  }

  @Test
  void aWholeCandidateIndexesOnlyItsFieldsAndTheReportListsTheOthers() throws IOException {
    run(
        """
        data:
          shop: {documents: [{brand: acme, price: 1, stock: 2}, {brand: bolt, price: 2, stock: 2}]}
        variants:
          today: {CLUSTER}
          lean: {CLUSTER, mappings: {shop: {dynamic: false, properties: {brand: {type: keyword}}}}}
          priceless: {CLUSTER, mappings: {shop: {properties: {price: null}}}}
        requests:
          brand: {index: shop, body: {query: {match: {brand: acme}}}}
          price: {index: shop, body: {query: {query_string: {query: "price:1"}}}}
        """);

    assertThat(Outcome.json(folder.resolve("out/summary.json")).path("comparisons"))
        .extracting(each -> each.path("request").asText() + " " + each.path("answers").asText())
        .containsExactlyInAnyOrder(
            "brand equal", "brand equal", "price different", "price different");
    assertThat(report())
        .contains(
            "From today to lean, the mapping of shop changes: ",
            "brand (text to keyword)",
            "price, stock (long to unmapped)",
            "; price (long to unmapped).");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        // A stream that has rolled over, as 9.2 prints it.
        """
        {'.ds-metrics-2024.03.04-000002': {'data_stream': 'metrics', 'settings': {'index': {'mode': 'time_series', 'dimensions': ['pod'], 'look_ahead_time': '2h',
            'time_series': {'start_time': '2024-03-04T00:00:00.000Z', 'end_time': '2024-03-05T00:00:00.000Z'}}},
           'mappings': {'_data_stream_timestamp': {'enabled': true}, 'properties': {'@timestamp': {'type': 'date'}, DIMENSIONS}}},
         '.ds-metrics-1999.03.04-000001': {'data_stream': 'metrics', 'mappings': {'dynamic': false}}}
        """,
        """
        {'index_patterns': ['metrics*'], 'data_stream': {}, 'template': {'settings': {'mode': 'time_series'},
          'mappings': {'date_detection': false, 'properties': {DIMENSIONS}}}}
        """,
        """
        {'metrics': {'settings': {'index': {'mode': 'logsdb', 'logsdb':
          {'sort_on_host_name': 'true', 'add_host_name_field': 'true', 'sort_on_message_template': 'true'}}}, 'mappings': {}}}
        """
      })
  void aStreamLoadsFromItsPastedDefinition(String definition) throws IOException {
    saveDefinition(definition);

    assertThat(query(METRICS).hasStatus(0).out())
        .contains("\"cpu\":{\"value\":7.0}", "1999-03-04T10:01:00.000Z");
  }

  @Test
  void aTimeSeriesCandidateIsComparedWithoutIdsAndLosesNoDocumentInSilence() throws IOException {
    saveDefinition("{'properties': {DIMENSIONS}}");
    String experiment = METRICS + "  series: {CLUSTER, shards: 2, settings: {mode: time_series}}\n";

    run(experiment).hasStatus(0);
    assertThat(comparison("r").path("answers").asText()).isEqualTo("equal");

    Outcome repeated = run(experiment.replace("10:02", "10:01"));
    assertThat(repeated.out() + repeated.err())
        .contains("rejected 1 of 3 documents. The first is at document 3");
  }

  @Test
  void fieldsPastTheLimitStayUnmappedAsOnTheServer() throws IOException {
    saveDefinition(
        "{'settings': {'mapping.total_fields': {'limit': 2, 'ignore_dynamic_beyond_limit': true}}, 'mappings': {'properties': {'@timestamp': {'type': 'date'}}}}");

    // A text with its keyword counts as two.
    assertThat(query(METRICS).hasStatus(0).out())
        .contains("\"cpu\":{\"value\":7.0}", "\"_ignored\":[\"pod\"]");
  }

  @Test
  void syntheticSourceGivesEqualDocumentsWithANote() throws IOException {
    run("""
        data:
          logs:
            mappings:
              properties: {'@timestamp': {type: date}, k: {type: keyword}, n: {type: long}, h: {type: half_float}, d: {type: double},
                b: {type: boolean}, ip: {type: ip}, g: {type: geo_point}, nanos: {type: date_nanos}, lines: {type: nested},
                day: {type: date, format: dd/MM/yyyy||epoch_second}, none: {type: keyword, null_value: NA}, span: {type: integer_range}, flat: {type: flattened}}
            documents:
              - {'@timestamp': '2024-03-04T11:01:00+01:00', k: [b, a, a, 3, null], n: ['3', 1, 1], f: 1.123456789, h: 1.1, d: 3, b: 'true',
                 ip: ['2001:0DB8::0001', '::ffff:1.2.3.4'], g: ['41.12,-71.34', [2.5, 1.1], 'POINT (3.3 4.4)'], nanos: '2024-03-04T11:00:00.1234560+01:00',
                 day: 86400, none: null, lines: [{y: [2, 1], x: 1}, {x: 0}], o: [{a: 2, b: 1}, {a: 1}], log.level: info, empty: [], one: [1],
                 span: {gt: 1, lt: 5}, flat: {a: {b: 1}, c: [2, 1]}}
        variants:
          stored: {CLUSTER}
          synthetic: {CLUSTER, settings: {mapping.source.mode: synthetic}}
          logsdb: {CLUSTER, settings: {mode: logsdb}}
        requests:
          search: {index: logs, body: {fields: [k, n], query: {nested: {path: lines, query: {match_all: {}}, inner_hits: {}}}}}
          get: {path: /logs/_doc/1, method: GET}
        """)
        .hasStatus(0);

    assertThat(Outcome.json(folder.resolve("out/summary.json")).path("comparisons"))
        .extracting(each -> each.path("answers").asText())
        .containsOnly("equal");
    assertThat(report()).contains("as synthetic source spells them");
  }

  /** The licence check is in a module that the zip lacks, so the proxy answers as that does. */
  @Test
  void aSettingThatTheServerOverruledIsRefusedAndOneThatItAddedIsShown() throws IOException {
    saveDefinition("{'properties': {DIMENSIONS}}");
    proxy.faults =
        call ->
            !call.target().endsWith("?flat_settings")
                ? null
                : (client, real) -> {
                  JsonNode reply = new ObjectMapper().readTree(real);
                  ((ObjectNode) reply.findValue("settings"))
                      .put("index.mapping.source.mode", "STORED");
                  return Proxy.write(client, 200, "", reply.toString().getBytes(UTF_8));
                };

    Outcome bySetting =
        query(METRICS.replace("CLUSTER", "CLUSTER, settings: {mapping.source.mode: synthetic}"));
    Outcome byMapping =
        query(
            METRICS.replace(
                "CLUSTER", "CLUSTER, mappings: {metrics: {_source: {mode: synthetic}}}"));

    assertThat(bySetting.hasStatus(2).err())
        .contains("mapping.source.mode is STORED, not synthetic");
    assertThat(byMapping.hasStatus(2).err()).contains("_source.mode is stored, not synthetic");
    assertThat(proxy.calls).noneMatch(call -> call.target().contains("_bulk"));
    assertThat(cluster.client().get("/shardbench-*?expand_wildcards=all")).isEmpty();

    assertThat(
            run(METRICS.replace("CLUSTER", "CLUSTER, settings: {mode: logsdb}")).hasStatus(0).out())
        .contains("mapping.source.mode: stored");
  }
}
