package dev.shardbench.workloads.conformance;

import static dev.shardbench.workloads.conformance.Dice.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.index.Index;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import dev.shardbench.workloads.conformance.Corpus.Document;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random keys land on the shards where a real server puts them and looks for them. */
class RoutingTest {
  private static final int DOCUMENTS = 300;
  private static final int SEARCHES = 30;

  private final ClusterClient server = TestCluster.get().client();
  private final Dice dice = new Dice(1);

  @ParameterizedTest
  @CsvSource({"2,,1", "5,,1", "8,,1", "9,,1", "3,3,1", "4,12,1", "5,,3", "5,5,3", "3,6,4"})
  void agreesWithTheServer(int shards, Integer routingShards, int partitionSize)
      throws IOException {
    ObjectNode settings =
        object("number_of_routing_shards", routingShards, "routing_partition_size", partitionSize);
    ObjectNode mapping = object("_routing", object("required", partitionSize > 1));
    IndexDefinition definition =
        IndexDefinition.of("routing-keys", mapping.toString(), shards)
            .withSettings(settings.toString());
    settings.put("number_of_shards", shards).put("number_of_replicas", 0);
    server.send("PUT", "/routing-keys", object("settings", settings, "mappings", mapping));
    try (Index index = Index.empty(definition)) {
      checkDocuments(definition);
      checkSearches(index);
    } finally {
      TestCluster.delete("routing-keys");
    }
  }

  private void checkDocuments(IndexDefinition definition) {
    List<Document> documents = new ArrayList<>();
    for (int i = 0; i < DOCUMENTS; i++) {
      boolean routed = definition.mapping().routingRequired() || dice.percent(50);
      documents.add(new Document(i + ":" + key(), routed ? key() : null, object()));
    }
    Corpus.bulk(server, definition.name(), "index", documents);
    JsonNode hits =
        server
            .send("POST", "/routing-keys/_search", object("size", DOCUMENTS, "explain", true))
            .at("/hits/hits");
    assertThat(hits).hasSize(DOCUMENTS);
    for (JsonNode hit : hits) {
      int shard = definition.shardOf(hit.get("_id").asText(), hit.path("_routing").textValue());
      assertThat("[routing-keys][" + shard + "]")
          .as("%s", hit)
          .isEqualTo(hit.get("_shard").asText());
    }
  }

  private void checkSearches(Index index) {
    for (int i = 0; i < SEARCHES; i++) {
      String routing = String.join(dice.pick(",", ",,", ", "), dice.several(1, 3, this::key));
      String encoded = URLEncoder.encode(routing, UTF_8).replace("+", "%20");
      JsonNode theirs = server.get("/routing-keys/_search_shards?routing=" + encoded).get("shards");
      assertThat(index.shards(routing).stream().map(Shard::number))
          .as("the shards of [%s]", routing)
          .containsExactlyInAnyOrderElementsOf(
              theirs.findValues("shard").stream().map(JsonNode::asInt).toList());
    }
  }

  /** Characters of one to four bytes in UTF-8, the last being two of Java's. */
  private String key() {
    StringBuilder key = new StringBuilder();
    for (int length = dice.between(1, 12); length > 0; length--) {
      key.appendCodePoint(
          dice.pick(
              dice.between(0x20, 0x7E),
              dice.between(0xA0, 0x7FF),
              dice.between(0x800, 0xD7FF),
              dice.between(0xE000, 0xFFFD),
              dice.between(0x10000, 0x10FFFF)));
    }
    return key.toString();
  }
}
