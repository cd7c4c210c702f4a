package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Requests, mappings and parameters in the forms in which users have them. */
class PastedRequestTest {
  private static final String EXPERIMENT =
      """
      now: 2018-02-01
      data:
        logs-2018:
          mappings: mapping.json
          documents:
            - {at: '2018-01-01', code: 200, team: red}
            - {at: '2018-01-30', code: 404, team: red}
            - {at: '2018-01-31', code: 500, team: blue}
      variants:
        number: {target: engine}
        word: {target: engine, mappings: {logs-2018: {properties: {code: {type: keyword}}}}}
        other:
          target: engine
          data: {logs-2018: {mappings: mapping.json, documents: [{at: '2018-01-31', code: 7, team: red}]}}
      parameters:
        search: {file: searches.csv}
      requests:
        recent: {index: logs-*, body: recent.json}
      """;

  @TempDir Path folder;

  @BeforeEach
  void saveFiles() throws IOException {
    Files.writeString(folder.resolve("searches.csv"), "team,age\nred,7d\n");
    Files.writeString(
        folder.resolve("mapping.json"),
        """
        {"logs-prod": {"mappings": {"properties": {
          "at": {"type": "date"}, "code": {"type": "long"}, "team": {"type": "keyword"}}}}}
        """);
    Files.writeString(
        folder.resolve("recent.json"),
        """
        GET logs-*/_search
        {"query": {"bool": {"filter": [{"range": {"at": {"gte": "now-{{search.age}}"}}},
                                       {"term": {"team": "{{search.team}}"}}]}},
         "aggs": {"code": {"terms": {"field": "code"}}}}
        """);
  }

  private Outcome query(String experiment, String variant) throws IOException {
    return Outcome.of(
        "query", Files.writeString(folder.resolve("e.yaml"), experiment), "--variant", variant);
  }

  @ParameterizedTest
  @CsvSource({"number, 404", "word, '\"404\"'", "other, 7"})
  void eachVariantAnswersFromItsOwnMappingAndData(String variant, String key) throws IOException {
    assertThat(query(EXPERIMENT, variant).hasStatus(0).out())
        .contains("\"buckets\":[{\"key\":" + key + ",\"doc_count\":1}]");
  }

  @Test
  void aMissingColumnIsNamed() throws IOException {
    Files.writeString(folder.resolve("searches.csv"), "tean,age\nred,7d\n");
    assertThat(query(EXPERIMENT, "number").hasStatus(2).err()).contains("has no value for 'team'");
  }

  @Test
  void theEngineRefusesWhatOnlyAClusterKnowsBeforeLoading() throws IOException {
    String geo = EXPERIMENT.replace("{type: keyword}", "{type: geo_point}");
    assertThat(query(geo, "word").hasStatus(2).err())
        .contains("geo_point")
        .doesNotContain("Loading");
  }
}
