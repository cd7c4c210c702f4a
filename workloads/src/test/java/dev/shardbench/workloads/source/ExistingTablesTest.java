package dev.shardbench.workloads.source;

import static dev.shardbench.workloads.database.TestDatabases.executeOnClickHouse;
import static dev.shardbench.workloads.database.TestDatabases.executeOnPostgres;
import static dev.shardbench.workloads.source.Store.json;
import static dev.shardbench.workloads.source.Store.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.SearchSource;
import dev.shardbench.engine.source.Source;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import dev.shardbench.workloads.database.DuckDbFile;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users' own tables, with types that our loaders never make. */
class ExistingTablesTest {
  private static final String ID = "f0000000-0000-0000-0000-000000000001";
  private static final String OTHER_ID = "00000000-0000-0000-f000-000000000002";
  private static final List<String> COLUMNS =
      List.of("small", "wide", "price", "id", "day", "plain", "zoned", "mood");
  private static final List<List<Object>> FIRST_ROW =
      List.of(
          List.of(200L),
          List.of(new BigDecimal("18446744073709551615")),
          List.of(new BigDecimal("-1.5")),
          List.of(UUID.fromString(ID)),
          List.of(Instant.parse("2024-02-02T00:00:00Z")),
          List.of(Instant.parse("2024-02-02T03:00:00Z")),
          List.of(Instant.parse("2024-02-02T03:00:00Z")),
          List.of("sad"));
  private static final String VALUES =
      " VALUES (200, 18446744073709551615, -1.50, '"
          + ID
          + "', '2024-02-02', '2024-02-02 03:00:00', '2024-02-02 12:00:00ZONE', 'sad'),"
          + " (1, 3, 20.25, '"
          + OTHER_ID
          + "', '2025-01-01', '2025-01-01 00:00:00', '2025-01-01 00:00:00ZONE', 'happy')";

  @Test
  void postgres() throws SQLException {
    executeOnPostgres(
        "CREATE SCHEMA own; CREATE TYPE mood AS ENUM ('sad', 'happy'); CREATE TABLE own.things (small int2, wide numeric,"
            + " price numeric(10, 2), id uuid, day date, plain timestamp, zoned timestamptz, mood mood,"
            + " code char(4) DEFAULT 'ab', serial serial, ids uuid[] DEFAULT '{"
            + ID
            + ",NULL}', notes jsonb DEFAULT '{}');"
            + "INSERT INTO own.things"
            + VALUES.replace("ZONE", "+09"));
    check(Store.POSTGRESQL.address());
  }

  @Test
  void duckDb(@TempDir Path folder) throws SQLException {
    Path file = folder.resolve("users.duckdb");
    try (Connection connection = DuckDb.openToWrite(file);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE SCHEMA own; CREATE TABLE own.things (small UTINYINT, wide UBIGINT, price DECIMAL(10, 2), id UUID, day DATE,"
              + " plain TIMESTAMP_NS, zoned TIMESTAMPTZ, mood ENUM('sad', 'happy'));"
              + "INSERT INTO own.things"
              + VALUES.replace("ZONE", "+09"));
    }
    check(new DuckDbFile(file).address("events"));
  }

  @Test
  void clickHouse() {
    executeOnClickHouse("CREATE DATABASE own");
    executeOnClickHouse(
        "CREATE TABLE own.things (small UInt8, wide UInt64, price Decimal(10, 2), id UUID, day Date, plain Nullable(DateTime),"
            + " zoned DateTime('Asia/Tokyo'), mood Enum8('sad' = 1, 'happy' = 2)) ENGINE = MergeTree ORDER BY day");
    executeOnClickHouse("INSERT INTO own.things" + VALUES.replace("ZONE", ""));
    check(Store.CLICKHOUSE.address());
  }

  @Test
  void clickHouseFailingAfterItsFirstRowsIsAnError() {
    executeOnClickHouse(
        "CREATE VIEW failing AS SELECT number, throwIf(number = 900000) AS fails FROM system.numbers");
    try (Source source = Store.CLICKHOUSE.open()) {
      ReadCounters counters = new ReadCounters();
      assertThatThrownBy(
              () ->
                  source.read(
                      Read.of("failing", List.of("number", "fails")), counters, batch -> {}))
          .isInstanceOf(SourceException.class)
          .hasMessageContainingAll("[events]", "throwIf");
      assertThat(counters.rows()).isPositive();
    }
  }

  @Test
  void elasticsearchWithLowLimitsRoutingAndItsOwnFormats() {
    ClusterClient client = TestCluster.get().client();
    client.send(
        "PUT",
        "/source-own",
        json(
            "{'settings':{'number_of_shards':4,'number_of_replicas':0,'max_result_window':2,'max_terms_count':2},"
                + "'mappings':{'properties':{'day':{'type':'date','format':'dd/MM/yyyy'},'fine':{'type':'date_nanos'},"
                + "'address':{'type':'ip'},'bare':{'type':'keyword','doc_values':false},'place':{'type':'geo_point'}}}}"));
    for (int n = 1; n <= 5; n++) {
      client.send(
          "POST",
          "/source-own/_doc?refresh=true&routing=" + n,
          json(
              "{'n':"
                  + n
                  + ",'day':'0"
                  + n
                  + "/02/2024','fine':'2024-01-01T00:00:00.00000"
                  + n
                  + "9Z','address':'10.0.0."
                  + 5 * n
                  + "','bare':'b"
                  + n
                  + "','name':'"
                  + "Long name ".repeat(n * 6)
                  + "'}"));
    }
    try (SearchSource source = Store.ELASTICSEARCH.address().openCluster(null)) {
      PredicateCheck.onEveryColumn(source, "source-own");
      for (boolean routed : new boolean[] {false, true}) {
        ReadCounters counters = new ReadCounters();
        List<List<List<Object>>> found = new ArrayList<>();
        Read read = Read.of("source-own", List.of("bare")).withKeys("n", List.of(2L, 3L));
        source.read(
            read,
            json("{'term':{'bare':'b3'}}"),
            routed,
            counters,
            batch -> found.addAll(rows(batch)));
        assertThat(found).containsExactly(List.of(List.of("b3")));
        assertThat(counters.shards()).isBetween(routed ? 1L : 4L, routed ? 2L : 4L);
      }
      JsonNode anyOf = source.anyOf("source-own", "n", List.of(1L, 2L, 3L, 9L));
      ReadCounters counted = new ReadCounters();
      source.read(Read.of("source-ow*", List.of("n")), anyOf, false, counted, batch -> {});
      assertThat(counted.rows()).isEqualTo(3);
      assertThatThrownBy(() -> source.anyOf("source-own", "fine", List.of(Instant.EPOCH)))
          .hasMessageContaining("[fine]");
      byte[] reply =
          source.search(
              "source-own", json("{'size':0}"), Map.of("routing", "1"), new ReadCounters());
      assertThat(Store.parse(reply).at("/_shards/total").asInt()).isEqualTo(1);
    }
    assertThat(
            client
                .get("/source-own/_stats/search")
                .at("/_all/total/search/open_contexts")
                .asInt(-1))
        .isZero();
  }

  private static void check(SourceAddress address) {
    try (Source source = address.open()) {
      assertThat(rows(source, Read.of("own.things", COLUMNS), new ReadCounters()))
          .contains(FIRST_ROW);
      PredicateCheck.onEveryColumn(source, "own.things");
    }
  }
}
