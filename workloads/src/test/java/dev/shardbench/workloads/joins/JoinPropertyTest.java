package dev.shardbench.workloads.joins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.engine.request.JoinAlgorithm;
import dev.shardbench.workloads.joins.RandomJoins.Clause;
import dev.shardbench.workloads.joins.RandomJoins.Join;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random joins over random layouts of shards, segments, routing and deletions, against DuckDB. */
class JoinPropertyTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int DOCUMENTS = 60;
  private static final int QUERIES = 15;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
  void everyAlgorithmAgreesWithDuckDb(long seed) throws Exception {
    RandomJoins joins = new RandomJoins(seed);
    Random layout = new Random(seed * 7919);
    String routingKey = seed % 2 == 0 ? "home" : "_id";
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = database.createStatement()) {
      for (String table : RandomJoins.TABLES) {
        load(table, joins, layout, routingKey, sql);
      }
      try (Engine engine =
          Engine.open(folder, EngineSettings.defaults().withThreads(1 + layout.nextInt(3)))) {
        int partial = 0;
        for (int i = 0; i < QUERIES; i++) {
          Clause query = joins.query(0);
          List<String> expected = rows(sql, "SELECT _id[1] FROM a t0 WHERE " + query.sql());
          assertThat(ids(search(engine, query.json()))).as("%s", query).isEqualTo(expected);
          for (JoinAlgorithm algorithm : JoinAlgorithm.values()) {
            JsonNode forced = forced(query.json(), algorithm, routingKey);
            assertThat(ids(search(engine, forced))).as("%s", forced).isEqualTo(expected);
          }
          partial += expected.size() > 0 && expected.size() < DOCUMENTS * 3 / 4 ? 1 : 0;
          checkProjection(engine, sql, joins.join(0));
        }
        assertThat(partial).as("queries that match some parents but not all").isGreaterThan(2);
      }
    }
  }

  /** Projection keeps the hits and their order, and hands up exactly the pairs that SQL finds. */
  private static void checkProjection(Engine engine, Statement sql, Join join)
      throws IOException, SQLException {
    JsonNode plain = search(engine, join.clause().json());
    JsonNode objects =
        search(
            engine,
            projecting(
                join,
                """
                {"runtime_mappings": {"o": {"type": "federate_object", "fields": ["_id", "dense"]}},
                 "project": [{"field": {"name": "o", "alias": "child"}}]}
                """));
    JsonNode flat =
        search(
            engine,
            projecting(
                join,
                """
                {"project": [{"field": {"name": "_id", "alias": "child"}},
                             {"field": {"name": "dense"}}, {"field": {"name": "word"}}]}
                """));
    assertThat(idsInOrder(objects)).isEqualTo(idsInOrder(plain)).isEqualTo(idsInOrder(flat));

    String pairs = "SELECT t0._id[1] || ' ' || t1._id[1] FROM a t0, " + join.child() + " t1";
    String copies =
        ", range(greatest(1, len(t1.dense)) * greatest(1, list_unique(t1.word))::BIGINT)";
    String where = " WHERE " + join.pairSql();
    assertThat(pairs(objects, "/_id")).as("%s", join).isEqualTo(rows(sql, pairs + where));
    assertThat(pairs(flat, "")).as("%s", join).isEqualTo(rows(sql, pairs + copies + where));
  }

  private void load(
      String table, RandomJoins joins, Random layout, String routingKey, Statement sql)
      throws IOException, SQLException {
    IndexDefinition index = IndexDefinition.of(table, RandomJoins.MAPPING, 1 + layout.nextInt(6));
    boolean deletes = layout.nextBoolean();
    List<String> rows = new ArrayList<>();
    List<String[]> deleted = new ArrayList<>();
    try (IndexLoader loader = IndexLoader.create(folder, index)) {
      for (int number = 0; number < DOCUMENTS; number++) {
        String id = Integer.toString(number);
        ObjectNode document = joins.document();
        String routing = routingKey.equals("_id") ? null : document.get(routingKey).asText();
        loader.add(id, routing, JSON.writeValueAsBytes(document));
        if (deletes && layout.nextInt(5) == 0) {
          deleted.add(new String[] {id, routing});
        } else {
          List<String> columns = new ArrayList<>(List.of("['" + id + "']"));
          document.forEach(
              value -> columns.add(value.isArray() ? value.toString() : "[" + value + "]"));
          rows.add("(" + String.join(", ", columns).replace('"', '\'') + ")");
        }
      }
      loader.merge(1 + layout.nextInt(3));
      for (String[] document : deleted) {
        loader.delete(document[0], document[1]);
      }
      loader.commit();
    }
    sql.execute(
        "CREATE TABLE "
            + table
            + " (_id TEXT[], home TEXT[], word TEXT[], dense INT[], sparse BIGINT[], real DOUBLE[])");
    sql.execute("INSERT INTO " + table + " VALUES " + String.join(", ", rows));
  }

  /** Sets the type of every join that can have it. */
  private static JsonNode forced(ObjectNode query, JoinAlgorithm algorithm, String routingKey) {
    ObjectNode copy = query.deepCopy();
    force(copy, algorithm, routingKey);
    return copy;
  }

  private static void force(JsonNode node, JoinAlgorithm algorithm, String routingKey) {
    if (node.get("join") instanceof ObjectNode join
        && (algorithm != JoinAlgorithm.ROUTING_JOIN
            || join.at("/on/0").asText().equals(routingKey))) {
      join.put("type", algorithm.name());
    }
    node.forEach(child -> force(child, algorithm, routingKey));
  }

  private static JsonNode projecting(Join join, String request) throws IOException {
    ObjectNode copy = join.clause().json().deepCopy();
    copy.withObject("/join/request").setAll(JSON.readValue(request, ObjectNode.class));
    return copy;
  }

  private static JsonNode search(Engine engine, JsonNode query) throws IOException {
    String body = "{\"size\": 100, \"fields\": [\"child\"], \"query\": " + query + "}";
    JsonNode hits =
        JSON.readTree(engine.search(List.of("a"), null, body.getBytes(UTF_8)).response())
            .get("hits");
    assertThat(hits.at("/total/value").asInt()).isEqualTo(hits.get("hits").size());
    return hits.get("hits");
  }

  private static List<String> idsInOrder(JsonNode hits) {
    return hits.valueStream().map(hit -> hit.get("_id").asText()).toList();
  }

  private static List<String> ids(JsonNode hits) {
    return idsInOrder(hits).stream().sorted().toList();
  }

  private static List<String> pairs(JsonNode hits, String childId) {
    return hits.valueStream()
        .flatMap(
            hit ->
                hit.at("/fields/child")
                    .valueStream()
                    .map(child -> hit.get("_id").asText() + " " + child.at(childId).asText()))
        .sorted()
        .toList();
  }

  private static List<String> rows(Statement sql, String query) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (ResultSet result = sql.executeQuery(query)) {
      while (result.next()) {
        rows.add(result.getString(1));
      }
    }
    return rows.stream().sorted().toList();
  }
}
