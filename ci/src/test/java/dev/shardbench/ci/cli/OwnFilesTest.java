package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnFilesTest {
  @TempDir Path folder;

  private Path write(String name, String content) throws IOException {
    return Files.writeString(folder.resolve(name), content);
  }

  @Test
  void initWritesAnExperimentOnTheFileAndTheQuery() throws IOException {
    Path data = write("Sales 2021.csv", "zip;price: net;null\n007;1.5;a\n010;2;b\n007;4;c\n");
    Path query =
        write(
            "search.json",
            """
            GET sales/_search
            {"query": {"term": {"zip.keyword": "007"}}, "aggs": {"sum": {"sum": {"field": "price: net"}}}}
            """);
    Path out = folder.resolve("new");
    Outcome.of("init", "--data", data, "--query", query, "--out", out).hasStatus(0);
    Path experiment = out.resolve("experiment.yaml");
    String text = Files.readString(experiment);
    assertThat(text).contains("file: \"../Sales 2021.csv\"", "\"price: net\": {type: float}");
    Files.writeString(
        experiment, text.replace("today: {target: elasticsearch}", "today: {target: engine}"));
    JsonNode response =
        new ObjectMapper().readTree(Outcome.of("query", experiment).hasStatus(0).out());
    assertThat(response.at("/search/aggregations/sum/value").asDouble()).isEqualTo(5.5);
  }

  @Test
  void initNeedsAFormatForAnAmbiguousDate() throws IOException {
    Path data = write("a.csv", "k,day\na,03/04/2021\n");
    assertThat(Outcome.of("init", "--data", data, "--out", folder).hasStatus(2).err())
        .contains("line 2", "ambiguous");
    assertThat(folder.resolve("experiment.yaml")).doesNotExist();
    Path mappings =
        write(
            "m.json",
            "{\"a\": {\"mappings\": {\"properties\": {\"day\": {\"type\": \"date\", \"format\": \"dd/MM/yyyy\"}}}}}");
    Outcome.of("init", "--data", data, "--mappings", mappings, "--out", folder).hasStatus(0);
    assertThat(folder.resolve("experiment.yaml"))
        .content(UTF_8)
        .contains("day: {type: date, format: dd/MM/yyyy}");
  }

  @Test
  void skewShowsTheShardsAndKeepsKeysAsText() throws IOException {
    Path data = write("a.csv", "k,other\nUS,<b>\nUS,<b>\njanuary,\nfebruary,<b>\n");
    Outcome skew =
        Outcome.of(
                "skew",
                data,
                "--by",
                "k",
                "other",
                "--shards",
                5,
                "--formula",
                "scaled",
                "modulo",
                "--partition-size",
                1,
                2,
                "--out",
                folder)
            .hasStatus(0);
    assertThat(skew.out())
        .containsPattern("k +5 +scaled +2.50× +2 +0 +2 +unfit  0 2 0 1 1")
        .containsPattern("k +5 +modulo +3.75× +3 +0 +3 +unfit  0 0 1 0 3")
        .containsPattern("shard\n\\(as it is\\) +5 +scaled +1.25× .* 1  1 1 0 1 1")
        .contains("k has fewer values than 5 shards")
        .containsPattern("US +2 +50.0%")
        .contains("set number_of_routing_shards to 5");
    assertThat(folder.resolve("skew.html"))
        .content(UTF_8)
        .contains("<td>&lt;b&gt;</td>", "5 shards, modulo formula");
    assertThat(Outcome.json(folder.resolve("skew.json")).at("/keys/1/withNoKey").asInt())
        .isEqualTo(1);
    assertThat(
            Outcome.of("skew", data, "--by", "k", "--shards", 0, "--out", folder)
                .hasStatus(2)
                .err())
        .contains("at least one shard");
  }
}
