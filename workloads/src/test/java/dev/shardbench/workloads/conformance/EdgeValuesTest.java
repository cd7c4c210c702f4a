package dev.shardbench.workloads.conformance;

import static dev.shardbench.workloads.conformance.Dice.JSON;
import static dev.shardbench.workloads.conformance.Dice.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine accepts the awkward values that a real server accepts, and reads them as it does. */
class EdgeValuesTest {
  /** Each entry is a field's mapping followed by values to try in it. */
  private static final String CASES =
      """
      [[{"type": "long"}, 9223372036854775807, 9223372036854775808, "-9223372036854775808", 1e3,
        "1e3", -2.9, "2.9", "", "x", true, "+5", {"a": 1}, [[1], [2, null]], 1e30],
       [{"type": "byte"}, 127, 128, -127.5, "12", "1.9"],
       [{"type": "integer", "coerce": false}, 1, "1", 1.5, ""],
       [{"type": "integer", "null_value": 4}, null, "", [null, 9]],
       [{"type": "float"}, 0.1, "0.1", 16777217, -0.0, 1e39, "NaN", 1e-50],
       [{"type": "double"}, 0.1, 9007199254740993, "Infinity", "1e-3"],
       [{"type": "boolean"}, "false", "", "TRUE", 1, "yes"],
       [{"type": "keyword"}, 1.50, 1e3, true, 12345678901234567890, "", {"a": 1}],
       [{"type": "date"}, "2021", 2021, 20210, "2021-03", "2021-3-4", "2021-02-30", "2021-03-04T",
        "2021-03-04T05", "2021-03-04T05:06Z", "2021-03-04T05:06:07,5", "2021-03-04T05:06:07.123456789",
        "2021-03-04T05:06:07+0530", "2021-03-04T05:06:07-03", "2021-03-04T05:06:07Europe/Paris",
        "2021-03-04T24:00:00", "2021-03-04 05:06:07", "2021-03-04Z", "2021-03T05", -1, "-1.5", 1.5e12,
        "1969-12-31T23:59:59.9995Z", "0001-01-01", "-0001-01-01", "", "now", true],
       [{"type": "date", "format": "date_optional_time"}, "2021-3-4T5:6:7", "21-03-04", "12021"],
       [{"type": "date", "format": "epoch_second"}, 1614834367, "1614834367.25", -1.5, "1e3"],
       [{"type": "date", "format": "date"}, "2021-03-04", "2021-3-4", "2021-03-04T05"],
       [{"type": "date", "format": "strict_date"}, "2021-03-04", "2021-3-4"],
       [{"type": "date", "format": "date_time"}, "2021-03-04T05:06:07.8+01:00",
        "2021-03-04T05:06:07.800Z", "2021-03-04T05:06:07Z", "2021-03-04T05:06:07.8"],
       [{"type": "date", "format": "date_time_no_millis"}, "2021-03-04T05:06:07-0330"],
       [{"type": "date", "format": "basic_date_time"}, "20210304T050607.800+0100"],
       [{"type": "date", "format": "basic_date_time_no_millis"}, "20210304T050607Z"],
       [{"type": "date", "format": "ordinal_date||basic_ordinal_date"}, "2021-063", "2021063"],
       [{"type": "date", "format": "week_date||weekyear_week"}, "2020-W53-7", "2021-W01"],
       [{"type": "date", "format": "year_month||year"}, "2021-03", "2021"],
       [{"type": "date", "format": "hour_minute_second||time"}, "05:06:07", "05:06:07.1+01:00"],
       [{"type": "date", "format": "dd/MMM/yyyy:HH:mm:ss Z"}, "04/Mar/2021:05:06:07 -0700"],
       [{"type": "date", "format": "M/d/yy h:mm a"}, "3/4/21 5:06 PM", "2/30/21 5:06 PM"],
       [{"type": "date", "format": "yyyy-MM||MMMM d||YYYY'w'ww"}, "2021-03", "March 4", "2021w10"]]
      """;

  private final ClusterClient server = TestCluster.get().client();

  @Test
  void readsValuesAsTheServerDoes(@TempDir Path folder) throws IOException {
    JsonNode cases = JSON.readTree(CASES);
    ObjectNode properties = object();
    for (int i = 0; i < cases.size(); i++) {
      properties.set("f" + i, cases.get(i).get(0));
    }
    ObjectNode mapping = object("properties", properties);
    ObjectNode settings = object("number_of_replicas", 0, "translog.durability", "async");
    server.send("PUT", "/edge-values", object("mappings", mapping, "settings", settings));
    IndexDefinition definition = IndexDefinition.of("edge-values", mapping.toString(), 1);
    List<String> faults = new ArrayList<>();
    try {
      for (int i = 0; i < cases.size(); i++) {
        for (int j = 1; j < cases.get(i).size(); j++) {
          String field = "f" + i;
          ObjectNode document = object(field, cases.get(i).get(j));
          ObjectNode search = object("sort", field, "fields", List.of(field), "_source", false);
          String description = cases.get(i).get(0) + " " + document;
          Difference.between(
                  onServer(document, search),
                  inEngine(folder.resolve(i + "-" + j), definition, document, search))
              .ifPresent(difference -> faults.add(description + difference + "\n"));
        }
      }
    } finally {
      TestCluster.delete("edge-values");
    }
    assertThat(faults).isEmpty();
  }

  private JsonNode onServer(JsonNode document, JsonNode search) {
    try {
      server.send("PUT", "/edge-values/_doc/1?refresh", document);
    } catch (ServerException refused) {
      return JSON.valueToTree("refused");
    }
    return server.send("POST", "/edge-values/_search", search).at("/hits/hits/0");
  }

  private static JsonNode inEngine(
      Path folder, IndexDefinition definition, JsonNode document, JsonNode search)
      throws IOException {
    try (IndexLoader loader = IndexLoader.create(folder, definition)) {
      loader.add("1", null, document.toString().getBytes(UTF_8));
      loader.commit();
    } catch (InvalidInputException refused) {
      return JSON.valueToTree("refused");
    }
    try (Engine engine = Engine.open(folder, EngineSettings.defaults())) {
      return JSON.readTree(engine.search(definition.name(), search.toString()).response())
          .at("/hits/hits/0");
    }
  }
}
