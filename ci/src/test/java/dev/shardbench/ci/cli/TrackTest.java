package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.workloads.experiment.DataEntry;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code init --track}, on a track of our own. */
class TrackTest {
  private static final String TRACK =
      """
      {% import "rally.helpers" as rally with context %}
      {
        "version": 2,
        "indices": [{"name": "shop-1", "body": "index.json"}, {"name": "unused"}],
        "component-templates": [{"name": "kinds", "template": "kinds.json"}],
        "corpora": [{"name": "shop", "documents": [{"source-file": "orders.json", "document-count": 3000, "target-index": "shop-1"}]}],
        "operations": [{{ rally.collect(parts="operations/*.json") }}],
        "challenges": [
          {"name": "all", "default": true, "schedule": [
            {"operation": "delete-index"},
            {"operation": {"operation-type": "raw-request", "method": "PUT", "path": "/_index_template/shop",
              "body": {"index_patterns": ["shop-*"], "composed_of": ["kinds"]}}},
            {"operation": "create-index"},
            {"operation": "fill", "clients": 2},
            {"name": "wipe", "operation": {"operation-type": "raw-request", "method": "DELETE", "path": "/shop-1"}},
            {"operation": "kinds", "target-throughput": 5}, {"operation": "export"}, {"operation": "count"},
            {"operation": "from-python"}, {"operation": "best-of-each"}
          ]},
          {"name": "busy", "schedule": [
            {"operation": "fill"},
            {"parallel": {"tasks": [
              {"operation": "kinds", "clients": 3, "target-throughput": 30}, {"operation": "count", "target-interval": 0.1}]}}
          ]}
        ]
      }
      """;

  private static final String OPERATIONS =
      """
      {"name": "fill", "operation-type": "bulk", "bulk-size": 500, "ingest-percentage": {{ percent | default(100) }}},
      {"name": "kinds", "operation-type": "search", "cache": false, "body": {"size": 0, "aggs": {"kinds": {"terms": {"field": "kind"}}}}},
      {"name": "export", "operation-type": "search", "index": "shop-*", "pages": 3, "results-per-page": 100, "body": {}},
      {"name": "count", "operation-type": "raw-request", "path": "/shop-1/_count"},
      {"name": "from-python", "operation-type": "search", "param-source": "mine"},
      {"name": "best-of-each", "operation-type": "search", "body": {"aggs": {"best": {"top_hits": {"sort": "n"}}}}}
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeTrack() throws IOException {
    Path track = Files.createDirectories(folder.resolve("track/operations")).getParent();
    Files.writeString(track.resolve("track.json"), TRACK);
    Files.writeString(track.resolve("operations/default.json"), OPERATIONS);
    Files.writeString(
        track.resolve("index.json"),
        "{\"settings\": {\"index.number_of_shards\": {{ shards | default(1) }}}}");
    Files.writeString(
        track.resolve("kinds.json"),
        "{\"template\": {\"mappings\": {\"properties\": {\"kind\": {\"type\": \"keyword\"}}}}}");
    List<String> orders =
        IntStream.range(0, 3000)
            .mapToObj(n -> "{\"n\": " + n + ", \"kind\": \"k" + n % 7 + "\"}")
            .toList();
    Files.write(track.resolve("orders.json"), orders);
    Files.write(track.resolve("orders-1k.json"), orders.subList(0, 1000));
  }

  private Outcome init(Object... options) {
    return Outcome.of(
        Stream.concat(
                Stream.of(
                    "init", "--track", folder.resolve("track"), "--out", folder.resolve("draft")),
                Stream.of(options))
            .toArray());
  }

  private Path draft() {
    return folder.resolve("draft/experiment.yaml");
  }

  @Test
  void aDraftRunsOnTheTestCorpusAndListsWhatItLeavesOut() throws IOException {
    assertThat(init("--track-params", "shards:2").hasStatus(0).err())
        .contains(
            "Left out delete-index: a track's deletions are never run.",
            "Left out wipe: 'DELETE' writes",
            "Left out from-python: its parameters come from the track's Python",
            "loads no documents into them: unused",
            "each is timed from one client");
    Files.writeString(
        draft(),
        Files.readString(draft())
            .replace(
                "  today: {target: elasticsearch}\n",
                "  today: {target: elasticsearch}\n  engine: {target: engine}\n")
            .replace("  count:\n", "  count:\n    variants: [today]\n"));
    Outcome run =
        Outcome.of("run", draft(), "--quick", "--out", folder.resolve("out")).hasStatus(0);
    assertThat(run.out())
        .contains(
            "1,000 documents",
            "shards: 2",
            "best-of-each is left out on engine, since the engine cannot run it");
    assertThat(
            Outcome.json(folder.resolve("out/summary.json"))
                .path("comparisons")
                .findValuesAsText("request"))
        .contains("fill", "kinds", "export")
        .doesNotContain("best-of-each");
  }

  @Test
  void parallelTasksBecomeALoadAndACutCorpusKeepsItsFullSize() throws IOException {
    assertThat(
            init("--challenge", "busy", "--track-params", "{\"percent\": 10}").hasStatus(0).err())
        .contains("Left out fill: a file with 'load'");
    assertThat(draft())
        .content()
        .contains("limit: 300", "clients: 4", "rate: 40.0", "mix: {kinds: 30.0, count: 10.0}");
    assertThat(ExperimentFile.read(draft()).parse(false).get(0).data().get("shop-1").fullSize())
        .isEqualTo(new DataEntry.Count(3000, false));
    assertThat(Outcome.of("run", draft(), "--dry-run").hasStatus(0).out())
        .containsPattern("shop-1: reads .*orders.json");
  }

  @Test
  void dataReplacesTheCorpus() throws IOException {
    init("--data", Files.writeString(folder.resolve("mine.csv"), "n,kind\n1,a\n")).hasStatus(0);
    assertThat(draft()).content().contains("file: ../mine.csv").doesNotContain("corpus:");
  }

  @Test
  void mistakesAreNamedAndNothingIsWritten() throws IOException {
    assertThat(init("--track-params", "shrads:2").hasStatus(2).err())
        .contains("uses no parameter called shrads");
    assertThat(init("--challenge", "bussy").hasStatus(2).err()).contains("bussy", "busy");
    Files.writeString(folder.resolve("track/index.json"), "{\"settings\": {\"a\": {{ nothing }}}}");
    assertThat(init().hasStatus(2).err()).contains("index.json, as rendered: not valid JSON after");
    assertThat(folder.resolve("draft")).isEmptyDirectory();
  }
}
