package dev.shardbench.engine.join;

import static dev.shardbench.engine.join.JoinFixture.expected;
import static dev.shardbench.engine.join.JoinFixture.fields;
import static dev.shardbench.engine.join.JoinFixture.ids;
import static dev.shardbench.engine.join.JoinFixture.json;
import static dev.shardbench.engine.join.JoinFixture.load;
import static dev.shardbench.engine.join.JoinFixture.search;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.json.InvalidInputException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinQueryTest {
  private static final String JOIN = "{join: {indices: ['child'], on: ['k', 'k']}}";

  @TempDir static Path folder;
  private static Engine engine;

  @BeforeAll
  static void open() throws IOException {
    load(
        folder,
        "parent",
        2,
        "{k: 'keyword', other: 'long', words: 'text', hidden: {type: 'keyword', index: false}}",
        "{k: ['a', 'b'], hidden: 'a'}",
        "{k: ['c', 'c']}",
        "{k: 'd'}",
        "{k: []}",
        "{other: 1}",
        "{k: 'z'}");
    load(
        folder,
        "child",
        2,
        "{k: 'keyword', x: 'keyword', y: 'long'}",
        "{k: ['a', 'b'], x: ['u', 'v'], y: [1, 1]}",
        "{k: 'b', x: 'u'}",
        "{k: 'c', x: ['w', 'w'], y: []}",
        "{k: 'c', x: 'w', y: 2}",
        "{k: null, x: 'none'}",
        "{k: 'd'}");
    load(folder, "child2", 1, "{k: 'keyword', y: 'keyword'}", "{k: 'z', y: '6'}");
    load(
        folder,
        "typed",
        2,
        "{whole: 'integer', single: 'float', real: 'double', day: 'date', flag: 'boolean'}",
        "{whole: 0, single: 0.1, real: -0.0, day: '2024-01-31', flag: true}",
        "{whole: 2, single: 2, real: 0.1, day: '2024-02-01', flag: false}",
        "{whole: 3, single: 0, real: 2.5}");
    engine = Engine.open(folder, EngineSettings.defaults());
  }

  @AfterAll
  static void close() throws IOException {
    engine.close();
  }

  private static SearchResult parents(String query) throws IOException {
    return search(engine, "parent", "{query: " + query + "}");
  }

  private static SearchResult project(String fields, String request) throws IOException {
    String join = "{join: {indices: ['child'], on: ['k', 'k'], request: " + request + "}}";
    return search(engine, "parent", "{fields: " + fields + ", query: " + join + "}");
  }

  @Test
  void isASemiJoinAnAntiJoinOrOptional() throws IOException {
    assertThat(ids(parents(JOIN))).containsExactly("1", "2", "3");
    assertThat(ids(parents("{bool: {must_not: " + JOIN + "}}"))).containsExactly("4", "5", "6");
    assertThat(ids(parents("{bool: {should: [" + JOIN + ", {term: {other: 1}}]}}")))
        .containsExactly("1", "2", "3", "5");
  }

  @Test
  void flatProjectionMultipliesAndSkipsEmptyFields() throws IOException {
    SearchResult result =
        project("['x', 'y']", "{project: [{field: {name: 'x'}}, {field: {name: 'y'}}]}");
    assertThat(fields(result))
        .isEqualTo(
            expected(
                "{'1': {x: ['u', 'u', 'u', 'v', 'v'], y: [1, 1, 1, 1]},"
                    + " '2': {x: ['w', 'w'], y: [2]}, '3': {}}"));
  }

  @Test
  void aColumnThatIsNotReturnedStillMultiplies() throws IOException {
    SearchResult result =
        project("['al*']", "{project: [{field: {name: 'x', alias: 'all'}}, {field: {name: 'y'}}]}");
    assertThat(fields(result).get("1")).isEqualTo(json("{all: ['u', 'u', 'u', 'v', 'v']}"));
  }

  @Test
  void objectProjectionGivesOneObjectForEachChild() throws IOException {
    SearchResult result =
        project(
            "['o']",
            "{runtime_mappings: {o: {type: 'federate_object', fields: ['x', 'y']}},"
                + " project: [{field: {name: 'o'}}]}");
    Map<String, JsonNode> fields = fields(result);
    assertThat(fields)
        .isEqualTo(
            expected(
                "{'1': {o: [{x: 'u'}, {x: ['u', 'v'], y: [1, 1]}]},"
                    + " '2': {o: [{x: 'w', y: 2}, {x: 'w'}]}, '3': {o: [{}]}}"));
    assertThat(result.trace().counter("projected_bytes"))
        .isEqualTo(fields.values().stream().mapToLong(f -> f.get("o").toString().length()).sum());
  }

  @Test
  void projectedNamesStandBesideTheParentsFieldsAndHideTheirNamesakes() throws IOException {
    SearchResult result =
        project(
            "['*']", "{query: {term: {x: 'v'}}, project: [{field: {name: '_id', alias: 'k'}}]}");
    assertThat(fields(result)).isEqualTo(expected("{'1': {hidden: ['a'], k: ['1']}}"));
  }

  @Test
  void aggregationsSeeTheJoinedParentsAndMayHoldJoins() throws IOException {
    String terms = "{size: 0, query: " + JOIN + ", aggs: {k: {terms: {field: 'k'}}}}";
    assertThat(json(search(engine, "parent", terms).json()).findValuesAsText("key"))
        .containsExactly("a", "b", "c", "d");
    String filter = "{size: 0, aggs: {joined: {filter: " + JOIN + "}}}";
    JsonNode response = json(search(engine, "parent", filter).json());
    assertThat(response.at("/aggregations/joined/doc_count").asInt()).isEqualTo(3);
  }

  @Test
  void joinsSeveralIndicesAndIds() throws IOException {
    assertThat(ids(parents("{join: {indices: ['child*'], on: ['k', 'k']}}")))
        .containsExactly("1", "2", "3", "6");
    assertThat(ids(parents("{join: {indices: ['child2'], on: ['_id', 'y']}}")))
        .containsExactly("6");
  }

  @Test
  void routingPicksTheParentsShardsAlone() throws IOException {
    byte[] body = json("{query: " + JOIN + "}").toString().getBytes(UTF_8);
    List<String> all = new ArrayList<>();
    for (String route : List.of("1", "4")) {
      all.addAll(ids(engine.search(List.of("parent"), route, body)));
    }
    assertThat(all).containsExactlyInAnyOrder("1", "2", "3");
  }

  @Test
  void aJoinScoresItsBoost() throws IOException {
    SearchResult result = parents("{join: {indices: 'child', on: ['k', 'k'], boost: 2.5}}");
    assertThat(json(result.json()).at("/hits/max_score").asDouble()).isEqualTo(2.5);
  }

  @Test
  void thePlannerBlockAppearsOnlyWithAJoin() throws IOException {
    JsonNode planner = json(parents(JOIN).json()).get("planner");
    assertThat(planner.get("is_truncated").asBoolean(true)).isFalse();
    assertThat(planner.get("execution_time_in_nanos").asLong()).isPositive();
    assertThat(planner.at("/joins/0/keys").asInt()).isEqualTo(4);
    assertThat(json(parents("{match_all: {}}").json()).has("planner")).isFalse();
  }

  @ParameterizedTest
  @CsvSource({
    "whole, single, 1, ''",
    "whole, single, 2, 2",
    "whole, real, 1, 1",
    "whole, real, 3, ''",
    "real, whole, 1, 1",
    "real, single, 1, 2",
    "real, single, 3, 1",
    "single, real, 2, 1",
    "day, day, 2, 2",
    "flag, flag, 2, 2"
  })
  void keysCompareByValue(String parentKey, String childKey, String child, String parent)
      throws IOException {
    for (String type : List.of("HASH_JOIN", "BROADCAST_JOIN", "INDEX_JOIN")) {
      String body =
          """
          {fields: ['child'], query: {join: {indices: ['typed'], on: ['PARENT', 'KEY'], type: 'TYPE',
            request: {query: {ids: {values: ['ID']}}, project: [{field: {name: '_id', alias: 'child'}}]}}}}
          """
              .replace("PARENT", parentKey)
              .replace("KEY", childKey)
              .replace("TYPE", type)
              .replace("ID", child);
      assertThat(fields(search(engine, "typed", body)))
          .isEqualTo(
              expected(parent.isEmpty() ? "{}" : "{'" + parent + "': {child: ['" + child + "']}}"));
    }
  }

  @Test
  void projectsEveryType() throws IOException {
    String body =
        """
        {fields: ['o'], query: {join: {indices: ['typed'], on: ['_id', '_id'], request: {
          query: {term: {whole: 0}}, project: [{field: {name: 'o'}}], runtime_mappings: {
            o: {type: 'federate_object', fields: ['single', 'day', 'inner']},
            inner: {type: 'federate_object', fields: ['flag']}}}}}}
        """;
    assertThat(fields(search(engine, "typed", body)))
        .isEqualTo(
            expected(
                "{'1': {o: [{single: 0.1, day: '2024-01-31T00:00:00.000Z', inner: {flag: true}}]}}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          on: ['k', 'y']                         | query.join.on: the key types differ
          on: ['kk', 'k']                        | field [kk] is not mapped in [parent]
          on: ['words', 'k']                     | [words.keyword]
          on: ['k']                              | expected two fields
          on: ['k', 'k'], type: 'MERGE_JOIN'     | query.join.type: expected one of
          on: ['k', 'k'], type: 'ROUTING_JOIN'   | routed by their key
          on: ['hidden', 'k'], type: 'INDEX_JOIN' | index: false
          on: ['k', 'k'], request: {size: 1}     | unknown or unsupported key [size]
          on: ['k', 'k'], request: {project: [{field: {name: 'z'}}]} | field [z] is not mapped in [child]
          on: ['k', 'k'], request: {project: [{field: {name: 'x'}}, {field: {name: 'y', alias: 'x'}}]} | [x] is projected twice
          on: ['k', 'k'], request: {runtime_mappings: {o: {type: 'long'}}} | federate_object
          on: ['k', 'k'], request: {runtime_mappings: {o: {type: 'federate_object', fields: ['o']}}, project: [{field: {name: 'o'}}]} | contains itself
          """)
  void refusesAndNamesTheCause(String keys, String message) {
    assertThatThrownBy(() -> parents("{join: {indices: ['child'], " + keys + "}}"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesProjectionThatNoHitCouldTake() {
    String join =
        "{join: {indices: ['child'], on: ['k', 'k'], request: {project: [{field: {name: 'x'}}]}}}";
    assertThatThrownBy(() -> parents("{bool: {must_not: {bool: {filter: " + join + "}}}}"))
        .hasMessageContaining("under must_not");
    assertThatThrownBy(() -> search(engine, "parent", "{aggs: {a: {filter: " + join + "}}}"))
        .hasMessageContaining("outside the search's query");
  }

  @Test
  void refusesAMissingIndexAndMixedTypes() {
    assertThatThrownBy(() -> parents("{join: {indices: ['kid'], on: ['k', 'k']}}"))
        .hasMessageContaining("query.join.indices: no index [kid]");
    assertThatThrownBy(() -> parents("{join: {indices: ['child', 'child2'], on: ['other', 'y']}}"))
        .hasMessageContaining("[y] is both integer and text");
  }
}
