package dev.shardbench.workloads.answers;

import static dev.shardbench.reports.run.AnswerCheck.Status.DIFFERENT;
import static dev.shardbench.reports.run.AnswerCheck.Status.EQUAL;
import static dev.shardbench.workloads.answers.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Document;
import dev.shardbench.datasets.Origin;
import dev.shardbench.datasets.Replay;
import dev.shardbench.datasets.SourceField;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The answer check on what Elasticsearch and DuckDB really answer for one dataset. */
class RealServerTest {
  private static final List<String> INDICES =
      List.of("answers-one", "answers-five", "answers-routed", "answers-short");
  private static final List<String> BUCKETS =
      List.of(
          "terms:{field:'OriginCityName',size:5,shard_size:5,show_term_doc_count_error:true}",
          "terms:{field:'OriginCityName',size:3}",
          "terms:{field:'OriginCityName',size:4,order:{_key:'desc'}}",
          "terms:{field:'OriginCityName',size:4,order:{_key:'asc'},min_doc_count:3}",
          "terms:{field:'DestCountry',size:3,shard_size:4,order:{_count:'asc'}}",
          "terms:{field:'DestCountry',size:4,min_doc_count:4,shard_min_doc_count:2}",
          "terms:{field:'OriginCountry',size:2,shard_size:2,order:{price:'desc'}}",
          "terms:{field:'AvgTicketPrice',size:3}",
          "terms:{field:'Carrier'}",
          "date_histogram:{field:'timestamp',calendar_interval:'quarter'}",
          "range:{field:'AvgTicketPrice',keyed:true,ranges:[{to:300},{from:300}]}",
          "filters:{filters:[{term:{DestCountry:'US'}},{match_all:{}}]}",
          "filter:{term:{DestCountry:'IT'}}");
  private static final String METRICS =
      "price:{avg:{field:'AvgTicketPrice'}},cities:{cardinality:{field:'OriginCityName'}},"
          + "when:{stats:{field:'timestamp'}},top:{top_hits:{size:2,sort:['Carrier']}}";

  @TempDir static Path folder;
  private static ClusterClient client;
  private static Map<String, JsonNode> mappings;
  private static Path rows;

  @BeforeAll
  static void load() throws IOException {
    client = TestCluster.get().client();
    Dataset flights =
        Dataset.prepare(
            new DataSpec(new Origin.Generated("flights", Map.of("documents", json("3000"))), null),
            7,
            folder);
    mappings = Map.of("flights", flights.mapping());
    SourceField country = flights.field("OriginCountry");
    List<String> sources = new ArrayList<>();
    StringBuilder bulk = new StringBuilder();
    try (Replay replay = flights.replay()) {
      for (Document document = replay.next(); document != null; document = replay.next()) {
        String source = new String(document.source(), UTF_8);
        sources.add(source);
        for (String index : document.id().equals("1") ? INDICES.subList(0, 3) : INDICES) {
          String routing =
              index.equals("answers-routed") ? ",routing:'" + country.key(document) + "'" : "";
          bulk.append(
              json("{index:{_index:'" + index + "',_id:'" + document.id() + "'" + routing + "}}"));
          bulk.append('\n').append(source).append('\n');
        }
      }
    }
    for (String index : INDICES) {
      int shards = index.equals("answers-one") ? 1 : 5;
      client.send(
          "PUT",
          "/" + index,
          json("{settings:{number_of_shards:" + shards + "},mappings:" + flights.mapping() + "}"));
    }
    TestCluster.bulk("", bulk);
    rows = Files.write(folder.resolve("flights.json"), sources);
  }

  @AfterAll
  static void removeIndices() {
    TestCluster.delete(String.join(",", INDICES));
  }

  private static List<Answer> ask(String index, String body) {
    JsonNode request = json(body);
    Function<JsonNode, JsonNode> search =
        sent -> client.send("POST", "/" + index + "/_search", sent);
    return List.of(
        new Answer(
            "",
            request,
            search.apply(Answers.untimedRequest(request)),
            Answers.referenceRequest(request).map(search).orElse(null)));
  }

  @Test
  void passesEveryShardLayout() {
    SplittableRandom random = new SplittableRandom(11);
    List<String> sorts =
        List.of(
            "'_score'", "'Carrier'", "'DestCountry',{timestamp:'desc'}", "'OriginCityName','_doc'");
    for (int i = 0; i < Integer.getInteger("answers.cases", 12); i++) {
      String aggregations = METRICS;
      for (int depth = random.nextInt(2); depth >= 0; depth--) {
        aggregations =
            METRICS
                + ",a:{"
                + BUCKETS.get(random.nextInt(BUCKETS.size()))
                + ",aggs:{"
                + aggregations
                + "}}";
      }
      String body =
          "{from:"
              + random.nextInt(3)
              + ",sort:["
              + sorts.get(random.nextInt(sorts.size()))
              + "],aggs:{"
              + aggregations
              + "}}";
      List<Answer> five = ask("answers-five", body);
      for (String other : List.of("answers-one", "answers-routed")) {
        AnswerCheck check =
            Answers.compare(five, ask(other, body), mappings.values(), AnswerRules.NONE);
        assertThat(check.status()).as("%s on %s: %s", body, other, check).isEqualTo(EQUAL);
      }
    }
  }

  @Test
  void passesTheEngineOnAnotherLayout() throws IOException {
    Path indices = Files.createDirectory(folder.resolve("engine"));
    IndexDefinition definition =
        IndexDefinition.of("flights", mappings.get("flights").toString(), 3);
    try (IndexLoader loader = IndexLoader.create(indices, definition)) {
      List<String> sources = Files.readAllLines(rows);
      for (int i = 0; i < sources.size(); i++) {
        loader.add(Integer.toString(i + 1), null, sources.get(i).getBytes(UTF_8));
      }
      loader.commit();
    }
    try (Engine engine = Engine.open(indices, EngineSettings.defaults())) {
      for (String buckets : BUCKETS) {
        String body =
            "{sort:['DestCountry','AvgTicketPrice'],aggs:{a:{"
                + buckets
                + ",aggs:{price:{avg:{field:'AvgTicketPrice'}}}}}}";
        JsonNode request = json(body);
        JsonNode untimed = Answers.untimedRequest(request);
        JsonNode exact = Answers.referenceRequest(request).orElse(untimed);
        Answer answer =
            new Answer(
                "",
                request,
                json(engine.search("flights", untimed.toString()).json()),
                json(engine.search("flights", exact.toString()).json()));
        AnswerCheck check =
            Answers.compare(
                ask("answers-five", body), List.of(answer), mappings.values(), AnswerRules.NONE);
        assertThat(check.status()).as("%s: %s", body, check).isEqualTo(EQUAL);
      }
    }
  }

  @Test
  void findsOneMissingDocumentInsideTruncatedTerms() {
    String body = "{size:0,post_filter:{match_none:{}},aggs:{a:{" + BUCKETS.get(0) + "}}}";
    assertThat(
            Answers.compare(
                    ask("answers-five", body),
                    ask("answers-short", body),
                    mappings.values(),
                    AnswerRules.NONE)
                .status())
        .isEqualTo(DIFFERENT);
  }

  @Test
  void showsThatRoutingRemovesTheErrorOfTruncatedTerms() {
    String body = "{size:0,aggs:{a:{" + BUCKETS.get(0) + "}}}";
    TermsError unrouted = Answers.termsError(ask("answers-five", body), mappings).orElseThrow();
    TermsError routed = Answers.termsError(ask("answers-routed", body), mappings).orElseThrow();
    assertThat(unrouted.largestCountError())
        .isPositive()
        .isLessThanOrEqualTo(unrouted.statedBound());
    assertThat(routed.largestCountError()).isZero();
    assertThat(routed.missingKeys()).isZero();
    assertThat(routed.statedBound()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"FLOAT", "DOUBLE"})
  void agreesWithDuckDb(String priceType) throws SQLException {
    String body =
        "{size:0,aggs:{month:{date_histogram:{field:'timestamp',calendar_interval:'month'},aggs:{carrier:{terms:{field:'Carrier'},"
            + "aggs:{sum:{sum:{field:'AvgTicketPrice'}},most:{max:{field:'AvgTicketPrice'}}}}}}}}";
    String sql =
        "SELECT json_object('columns', [1, 2, 3, 4, 5], 'rows', list(line))::VARCHAR FROM ("
            + "SELECT json_array(epoch_ms(date_trunc('month', timestamp::TIMESTAMP)), any_value(Carrier), count(*), sum(price), max(price)) AS line"
            + " FROM (SELECT *, AvgTicketPrice::"
            + priceType
            + " AS price FROM read_json(?))"
            + " GROUP BY date_trunc('month', timestamp::TIMESTAMP), Carrier)";
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setString(1, rows.toString());
      try (ResultSet result = statement.executeQuery()) {
        assertThat(result.next()).isTrue();
        List<Answer> table = List.of(new Answer("", json("{}"), json(result.getString(1)), null));
        assertThat(
                Answers.compare(
                    ask("answers-five", body), table, mappings.values(), AnswerRules.NONE))
            .isEqualTo(new AnswerCheck(EQUAL, List.of(), List.of()));
        assertThat(
                Answers.compare(
                        ask("answers-short", body), table, mappings.values(), AnswerRules.NONE)
                    .differences())
            .hasSize(1);
      }
    }
  }
}
