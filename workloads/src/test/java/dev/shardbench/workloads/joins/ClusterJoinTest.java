package dev.shardbench.workloads.joins;

import static dev.shardbench.workloads.answers.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.join.cluster.Coordinator;
import dev.shardbench.engine.json.InvalidInputException;
import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.engine.source.SearchSource;
import dev.shardbench.engine.trace.PathDecision;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import dev.shardbench.workloads.source.SourceAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The coordinator over a real Elasticsearch. */
class ClusterJoinTest {
  private static final int MANY = 65_540;
  private static final long BUDGET = 20_000;
  private static final String SHOP =
      """
      {properties: {id: {type: 'long'}, owner: {type: 'long'}, name: {type: 'keyword'},
                    day: {type: 'date', format: 'dd/MM/yyyy'}}}
      """;
  private static final List<String> CREATED = new ArrayList<>();

  private static ClusterClient client;
  private static SearchSource source;
  private static Coordinator coordinator;

  @BeforeAll
  static void load() {
    client = TestCluster.get().client();
    String address = TestCluster.get().address().toString();
    source =
        SourceAddress.of("cluster", SourceAddress.Kind.ELASTICSEARCH, address).openCluster(null);
    coordinator = new Coordinator(source, Map.of("join-routed", "id"), BUDGET);
    index("join-many", 2, SHOP, MANY, i -> "{}", i -> "{id: " + i + ", owner: 7}");
    index(
        "join-routed",
        5,
        SHOP,
        20,
        i -> "{routing: '" + i + "', _id: '" + i % 2 + "'}",
        i -> "{id: " + i + ", name: 'n" + i + "', day: '" + (10 + i) + "/01/2024'}");
  }

  @AfterAll
  static void remove() {
    source.close();
    CREATED.forEach(name -> TestCluster.delete(name));
  }

  private static void index(
      String name,
      int shards,
      String mapping,
      int count,
      IntFunction<String> action,
      IntFunction<String> document) {
    client.send(
        "PUT",
        "/" + name,
        json(
            "{settings: {number_of_replicas: 0, number_of_shards: "
                + shards
                + ("}, mappings: " + mapping + "}")));
    CREATED.add(name);
    StringBuilder bulk = new StringBuilder();
    for (int i = 0; i < count; i++) {
      bulk.append(json("{index: " + action.apply(i) + "}")).append('\n');
      bulk.append(json(document.apply(i))).append('\n');
    }
    TestCluster.bulk("/" + name, bulk);
  }

  private static SearchResult search(String index, String body) {
    return coordinator.search(index, null, json(body).toString().getBytes(UTF_8));
  }

  private static String join(String on, String request) {
    return "{join: {indices: ['join-many'], on: " + on + ", request: " + request + "}}";
  }

  private static String below(int limit) {
    return "query: {range: {id: {lt: " + limit + "}}}";
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 10_001, 65_537})
  void everyKeyCounts(int keys) {
    String join = join("['id', 'id']", "{" + below(keys) + "}");
    SearchResult semi =
        search(
            "join-many",
            "{size: 0, track_total_hits: true, aggs: {sum: {sum: {field: 'id'}}}, query: "
                + join
                + "}");
    assertThat(json(semi.json()).at("/hits/total/value").asInt()).isEqualTo(keys);
    assertThat(json(semi.json()).at("/aggregations/sum/value").asLong())
        .isEqualTo((long) keys * (keys - 1) / 2);
    assertThat(semi.trace().counter("keys_exchanged")).isEqualTo(keys);
    String anti = "{size: 0, track_total_hits: true, query: {bool: {must_not: " + join + "}}}";
    assertThat(json(search("join-many", anti).json()).at("/hits/total/value").asInt())
        .isEqualTo(MANY - keys);
  }

  @Test
  void aParentGetsAllOf10001Children() {
    String request = "{" + below(10_001) + ", project: [{field: {name: 'id', alias: 'child'}}]}";
    SearchResult result =
        search(
            "join-many",
            "{fields: ['child', 'id'], query: " + join("['id', 'owner']", request) + "}");
    JsonNode fields = json(result.json()).at("/hits/hits/0/fields");
    assertThat(fields.get("id")).isEqualTo(json("[7]"));
    assertThat(fields.get("child").valueStream().map(JsonNode::asInt).sorted().toList())
        .isEqualTo(IntStream.range(0, 10_001).boxed().toList());
    assertThat(result.trace().phaseNanos()).containsKeys("fetching", "projecting");
    assertThat(result.trace().counter("round_trips")).isGreaterThan(4);
  }

  @Test
  void refusesPastTheBudgetAndUnderMustNot() {
    String request = "{" + below(20_001) + ", project: [{field: {name: 'owner'}}]}";
    String join = join("['id', 'owner']", request);
    assertThatThrownBy(() -> search("join-many", "{fields: ['owner'], query: " + join + "}"))
        .isInstanceOf(LimitExceededException.class)
        .hasMessageContainingAll("20,001 values", "federate_object");
    assertThatThrownBy(() -> search("join-many", "{query: {bool: {must_not: " + join + "}}}"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("under must_not");
    assertThatThrownBy(() -> search("join-many", "{query: " + join("['name', 'id']", "{}") + "}"))
        .hasMessageContaining("query.join.on: the key types differ");
  }

  @Test
  void refusesAProjectedNameUnlessTheIndexMapsIt() {
    String join =
        join(
            "['id', 'id']",
            "{"
                + below(3)
                + ", project: [{field: {name: 'id', alias: 'child'}}, {field: {name: 'id', alias: 'owner'}}]}");
    for (String use :
        List.of(
            "aggs: {a: {percentiles: {field: 'child'}}}",
            "aggs: {a: {composite: {sources: [{b: {terms: {field: 'child'}}}]}}}",
            "post_filter: {multi_match: {query: '1', fields: ['child^2']}}",
            "sort: {child: {unmapped_type: 'long'}}")) {
      assertThatThrownBy(() -> search("join-many", "{query: " + join + ", " + use + "}"))
          .isInstanceOf(InvalidInputException.class)
          .hasMessageContaining("[child] is projected by a join and is not mapped in [join-many]");
    }
    String oneString = join.replace("['join-many']", "'join-many,join-routed'");
    SearchResult own =
        search("join-many", "{query: " + oneString + ", aggs: {a: {sum: {field: 'owner'}}}}");
    assertThat(json(own.json()).at("/aggregations/a/value").asInt()).isEqualTo(3 * 7);
  }

  @Test
  void clausesThatOnlyAClusterKnowsPassThrough() {
    String join = join("['id', 'id']", "{query: {query_string: {query: 'id:(3 OR 4 OR 5)'}}}");
    String body =
        "{size: 0, query: {dis_max: {queries: ["
            + join
            + "]}}, aggs: {few: {filter: "
            + join("['id', 'id']", "{" + below(5) + "}")
            + "}}}";
    JsonNode response = json(search("join-many", body).json());
    assertThat(response.at("/hits/total/value").asInt()).isEqualTo(3);
    assertThat(response.at("/aggregations/few/doc_count").asInt()).isEqualTo(2);
    assertThat(response.at("/planner/joins")).hasSize(2);
  }

  @Test
  void routesWhereEveryHitMustMatch() {
    String join = join("['id', 'id']", "{query: {term: {id: 19}}}");
    SearchResult routed = search("join-routed", "{query: {bool: {filter: " + join + "}}}");
    assertThat(json(routed.json()).at("/_shards/total").asInt()).isEqualTo(1);
    assertThat(json(routed.json()).at("/hits/hits/0/_source/id").asInt()).isEqualTo(19);
    assertThat(routed.trace().paths().get(0).path()).startsWith("ROUTING_JOIN");
    SearchResult optional = search("join-routed", "{query: {bool: {should: " + join + "}}}");
    assertThat(json(optional.json()).at("/_shards/total").asInt()).isEqualTo(5);
  }

  @Test
  void routesTheLookUpOfChildrenAndNotesAnAlgorithmThatItCannotUse() {
    String body =
        """
        {fields: ['name'], query: {bool: {filter: [{term: {id: 19}}, {join: {indices: ['join-routed'],
          on: ['id', 'id'], type: 'HASH_JOIN', request: {project: [{field: {name: 'name'}}]}}}]}}}
        """;
    SearchResult result = search("join-many", body);
    assertThat(json(result.json()).at("/hits/hits/0/fields/name")).isEqualTo(json("['n19']"));
    // The children's keys, the parents, the hit's key, and its child.
    assertThat(result.trace().counter("shards_searched")).isEqualTo(5 + 2 + 2 + 1);
    assertThat(result.trace().paths())
        .filteredOn(note -> !note.taken())
        .extracting(PathDecision::path)
        .containsExactly("HASH_JOIN");
  }

  @Test
  void hitsThatShareAnIdKeepTheirOwnChildren() {
    String body =
        """
        {size: 20, fields: ['twin'], query: {join: {indices: ['join-routed'], on: ['day', 'day'],
          request: {project: [{field: {name: 'name', alias: 'twin'}}]}}}}
        """;
    assertThat(json(search("join-routed", body).json()).at("/hits/hits"))
        .hasSizeGreaterThan(2)
        .allSatisfy(
            hit -> assertThat(hit.at("/fields/twin")).containsExactly(hit.at("/_source/name")));
  }

  @Test
  void knowsAJoinFromAFieldOfThatName() {
    assertThat(Coordinator.holdsJoin(json("{query: {term: {join: {value: 'x'}}}}"))).isFalse();
    String join = join("['a', 'b']", "{}");
    assertThat(Coordinator.holdsJoin(json("{aggs: {join: {filter: " + join + "}}}"))).isTrue();
  }

  @Test
  void agreesWithTheEngineOnRandomJoins(@TempDir Path folder) throws IOException {
    RandomJoins joins = new RandomJoins(11);
    for (String table : RandomJoins.TABLES) {
      List<String> documents =
          Stream.generate(() -> joins.document().toString()).limit(50).toList();
      String name = "join-" + table;
      index(name, 2, RandomJoins.MAPPING, 50, i -> "{_id: '" + i + "'}", documents::get);
      try (IndexLoader loader =
          IndexLoader.create(folder, IndexDefinition.of(name, RandomJoins.MAPPING, 1))) {
        for (int i = 0; i < documents.size(); i++) {
          loader.add(Integer.toString(i), null, documents.get(i).getBytes(UTF_8));
        }
        loader.commit();
      }
    }
    JsonNode projection =
        json(
            """
            {runtime_mappings: {o: {type: 'federate_object', fields: ['_id', 'real', 'word']}},
             project: [{field: {name: 'o'}}, {field: {name: 'sparse', alias: 'flat'}}]}
            """);
    Coordinator generous = new Coordinator(source, Map.of(), EngineSettings.DEFAULT_FLAT_BUDGET);
    try (Engine engine = Engine.open(folder, EngineSettings.defaults())) {
      for (int i = 0; i < 12; i++) {
        ObjectNode query = joins.join(0).clause().json();
        query.withObject("/join/request").setAll((ObjectNode) projection);
        String body =
            ("{\"size\": 50, \"fields\": [\"o\", \"flat\"], \"query\": " + query + "}")
                .replace("\"indices\":[\"", "\"indices\":[\"join-");
        assertThat(projected(generous.search("join-a", null, body.getBytes(UTF_8))))
            .as(body)
            .isEqualTo(projected(engine.search("join-a", body)));
      }
    }
  }

  private static Map<String, List<String>> projected(SearchResult result) {
    Map<String, List<String>> byId = new TreeMap<>();
    for (JsonNode hit : json(result.json()).at("/hits/hits")) {
      Stream<JsonNode> values = hit.path("fields").valueStream().flatMap(JsonNode::valueStream);
      byId.put(hit.get("_id").asText(), values.map(JsonNode::toString).sorted().toList());
    }
    return byId;
  }
}
