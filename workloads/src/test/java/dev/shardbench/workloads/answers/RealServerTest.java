package dev.shardbench.workloads.answers;

import static dev.shardbench.reports.run.AnswerCheck.Status.DIFFERENT;
import static dev.shardbench.reports.run.AnswerCheck.Status.EQUAL;
import static dev.shardbench.workloads.answers.Json.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.datasets.Replay;
import dev.shardbench.datasets.SourceField;
import dev.shardbench.datasets.read.Document;
import dev.shardbench.engine.Engine;
import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.index.IndexDefinition;
import dev.shardbench.engine.load.IndexLoader;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

  private static SearchAnswer ask(String index, String body) {
    return TestAnswers.ask(json(body), sent -> client.send("POST", "/" + index + "/_search", sent));
  }

  private static AnswerCheck acrossLayouts(Answer baseline, Answer variant) {
    return TestAnswers.compare(
        baseline,
        variant,
        new AnswerComparison.Setting(mappings.values(), true, false, true),
        AnswerRules.NONE);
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
      Answer five = ask("answers-five", body);
      for (String other : List.of("answers-one", "answers-routed")) {
        AnswerCheck check =
            TestAnswers.compare(five, ask(other, body), mappings.values(), AnswerRules.NONE);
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
        Answer answer =
            TestAnswers.ask(
                json(body),
                sent -> {
                  try {
                    return json(engine.search("flights", sent.toString()).json());
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                });
        AnswerCheck check =
            TestAnswers.compare(
                ask("answers-five", body), answer, mappings.values(), AnswerRules.NONE);
        assertThat(check.status()).as("%s: %s", body, check).isEqualTo(EQUAL);
      }
    }
  }

  @Test
  void findsOneMissingDocumentInsideTruncatedTerms() {
    String body = "{size:0,post_filter:{match_none:{}},aggs:{a:{" + BUCKETS.get(0) + "}}}";
    assertThat(
            TestAnswers.compare(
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
    TermsError unrouted = TermsError.of(ask("answers-five", body), mappings.values()).orElseThrow();
    TermsError routed = TermsError.of(ask("answers-routed", body), mappings.values()).orElseThrow();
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
        Answer table = TestAnswers.answer(json("{}"), json(result.getString(1)), null);
        assertThat(
                TestAnswers.compare(
                    ask("answers-five", body), table, mappings.values(), AnswerRules.NONE))
            .isEqualTo(new AnswerCheck(EQUAL, List.of(), List.of()));
        assertThat(
                TestAnswers.compare(
                        ask("answers-short", body), table, mappings.values(), AnswerRules.NONE)
                    .differences())
            .hasSize(1);
      }
    }
  }

  private static final List<String> QUERIES =
      List.of(
          "{match_all:{}}",
          "{term:{DestCountry:'IT'}}",
          "{bool:{filter:{range:{AvgTicketPrice:{gte:300}}}}}",
          "{bool:{must_not:{term:{DestCountry:'US'}}}}",
          "{bool:{should:[{term:{DestCountry:'US'}},{term:{OriginCountry:'IT'}},{term:{OriginCountry:'DE'}}]}}");

  private static final List<String> HITS =
      List.of(
          "size:7",
          "from:3,size:4",
          "track_total_hits:false",
          "track_total_hits:100,sort:['Carrier']",
          "sort:['Carrier','_score']",
          "sort:['_score','AvgTicketPrice']",
          "sort:['_doc']",
          "collapse:{field:'DestCountry'},sort:['Carrier']",
          "collapse:{field:'OriginCountry'}",
          "_source:false,fields:['*'],sort:[{timestamp:'desc'}]",
          "suggest:{s:{text:'Rone',term:{field:'OriginCityName',min_word_length:2}}}");

  private static String any(List<String> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Test
  void oneRequestOnAnyLayoutsIsNeverDifferent() {
    SplittableRandom random = new SplittableRandom(5);
    Set<AnswerCheck.Status> seen = new HashSet<>();
    for (int i = 0; i < Integer.getInteger("answers.cases", 60); i++) {
      String estimates =
          "p:{percentiles:{field:'AvgTicketPrice'}},d:{percentiles:{field:'timestamp',percents:[50,95],keyed:false}},m:{median_absolute_deviation:{field:'AvgTicketPrice'}},r:{percentile_ranks:{field:'AvgTicketPrice',values:[200,600]}}";
      String body =
          "{query:"
              + any(QUERIES, random)
              + ","
              + any(HITS, random)
              + ",aggs:{"
              + estimates
              + ",a:{"
              + any(BUCKETS, random)
              + ",aggs:{"
              + METRICS
              + ",best:{top_hits:{size:1}}}}}}";
      List<String> layouts = new ArrayList<>(INDICES.subList(0, 3));
      layouts.remove(random.nextInt(3));
      Collections.rotate(layouts, random.nextInt(2));

      AnswerCheck check = acrossLayouts(ask(layouts.get(0), body), ask(layouts.get(1), body));

      assertThat(check.status())
          .as("%s on %s: %s", body, layouts, check)
          .isIn(EQUAL, AnswerCheck.Status.SIMILAR);
      seen.add(check.status());
    }
    assertThat(seen).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "significant_terms:{field:'OriginCityName',size:3,min_doc_count:1}",
        "sampler:{shard_size:5},aggs:{m:{avg:{field:'AvgTicketPrice'}}}",
        "rare_terms:{field:'OriginCityName',max_doc_count:2}",
        "variable_width_histogram:{field:'AvgTicketPrice',buckets:4}",
        "extended_stats:{field:'timestamp'}",
        "extended_stats:{field:'AvgTicketPrice'}",
        "weighted_avg:{value:{field:'AvgTicketPrice'},weight:{field:'AvgTicketPrice'}}",
        "percentiles:{field:'AvgTicketPrice',hdr:{}}",
        "composite:{size:5,sources:[{c:{terms:{field:'Carrier'}}},{d:{terms:{field:'DestCountry'}}}]}",
        "histogram:{field:'AvgTicketPrice',interval:100},aggs:{s:{sum:{field:'AvgTicketPrice'}},c:{cumulative_sum:{buckets_path:'s'}}}"
      })
  void noKindOfAggregationIsDifferentOnAnotherLayout(String aggregation) {
    String body =
        "{size:0,query:{range:{AvgTicketPrice:{gte:200}}},aggs:{a:{" + aggregation + "}}}";
    for (String other : List.of("answers-five", "answers-routed")) {
      AnswerCheck check = acrossLayouts(ask("answers-one", body), ask(other, body));

      assertThat(check.differences()).isEmpty();
      assertThat(check.status() == EQUAL || check.notes().toString().contains("as they may"))
          .as("%s", check)
          .isTrue();
    }
  }

  @Test
  void percentilesOfFewDistinctValuesAreComparedByRank() {
    IntFunction<String> lines =
        factor ->
            IntStream.range(0, 9000)
                .mapToObj(n -> "{\"index\":{}}\n{\"day\":" + factor * (n * 7919 % 4) + "}\n")
                .collect(Collectors.joining());
    TestCluster.bulk("/answers-days", lines.apply(1));
    TestCluster.bulk("/answers-doubled", lines.apply(2));
    String body = "{size:0,aggs:{p:{percentiles:{field:'day',percents:[50,90]}}}}";
    try {
      SearchAnswer real = ask("answers-days", body);
      // Half of the values are 1 or less, and the rest 2 or more.
      for (double median : List.of(1.2, 1.8)) {
        JsonNode other = real.response().deepCopy();
        other.withObject("/aggregations/p/values").put("50.0", median);
        assertThat(acrossLayouts(real, TestAnswers.answer(real.request(), other, null)).status())
            .isEqualTo(EQUAL);
      }
      assertThat(acrossLayouts(real, ask("answers-doubled", body)).status()).isEqualTo(DIFFERENT);
    } finally {
      TestCluster.delete("answers-days,answers-doubled");
    }
  }

  @Test
  void theOtherSidesHitsMustBelongToACutTie() {
    String italy = "{track_total_hits:false,query:{bool:{filter:{term:{DestCountry:'IT'}}}}}";
    AnswerRules noTotals = new AnswerRules(List.of("hits.total"), null, null, null, false, null);
    SearchAnswer one = ask("answers-one", italy);
    SearchAnswer five = ask("answers-five", italy);

    assertThat(five.response().findValuesAsText("_id"))
        .isNotEqualTo(one.response().findValuesAsText("_id"));
    assertThat(TestAnswers.compare(one, five, mappings.values(), noTotals).status())
        .isEqualTo(EQUAL);
    assertThat(
            TestAnswers.compare(
                    one,
                    ask("answers-five", italy.replace("IT", "US")),
                    mappings.values(),
                    noTotals)
                .status())
        .isEqualTo(DIFFERENT);
  }

  /**
   * Each change is made to what the server really answered, and look-ups still go to the server.
   */
  @Test
  void oneChangeToARealReplyIsAlwaysNoticed() {
    SplittableRandom random = new SplittableRandom(3);
    List<String> sorts =
        List.of(
            "",
            "sort:['Carrier'],",
            "sort:[{AvgTicketPrice:'desc'}],",
            "from:2,sort:['DestCountry','_score'],");
    Set<String> kinds = new HashSet<>();
    for (int i = 0; i < Integer.getInteger("answers.cases", 40); i++) {
      String body =
          "{"
              + any(sorts, random)
              + "query:"
              + any(QUERIES, random)
              + ",aggs:{a:{"
              + any(BUCKETS, random)
              + ",aggs:{"
              + METRICS
              + "}}}}";
      SearchAnswer real = ask(any(INDICES.subList(0, 3), random), body);
      assertThat(TestAnswers.compare(real, real, mappings.values(), AnswerRules.NONE).status())
          .isEqualTo(EQUAL);
      for (String kind :
          List.of(
              "order",
              "bucket order",
              "count",
              "key",
              "id",
              "total",
              "no total",
              "value",
              "metric")) {
        JsonNode response = real.response().deepCopy();
        boolean exact = real.response().equals(real.reference()) || real.reference() == null;
        if (change(kind, response, random)
            && (exact || !kind.matches("bucket order|count|key|metric"))) {
          Answer changed =
              new SearchAnswer(
                  real.request(),
                  response,
                  null,
                  exact && real.reference() != null ? response : real.reference(),
                  real.target());
          assertThat(
                  TestAnswers.compare(real, changed, mappings.values(), AnswerRules.NONE).status())
              .as("%s in %s", kind, body)
              .isEqualTo(DIFFERENT);
          assertThat(
                  TestAnswers.compare(changed, real, mappings.values(), AnswerRules.NONE).status())
              .as("%s in %s", kind, body)
              .isEqualTo(DIFFERENT);
          kinds.add(kind);
        }
      }
    }
    assertThat(kinds).hasSize(9);
  }

  /** False if the response has nothing of the kind to change. */
  private static boolean change(String kind, JsonNode response, SplittableRandom random) {
    ArrayNode hits = (ArrayNode) response.at("/hits/hits");
    ObjectNode hit = (ObjectNode) hits.get(random.nextInt(hits.size()));
    JsonNode buckets = response.at("/aggregations/a/buckets");
    JsonNode bucket = buckets.path(random.nextInt(Math.max(1, buckets.size())));
    if (kind.matches("bucket order|count|key|metric")
        && (!bucket.has("key") || buckets.size() < 2)) {
      return false;
    }
    switch (kind) {
      case "order" -> {
        JsonNode last = hits.get(hits.size() - 1);
        hits.set(hits.size() - 1, hits.set(0, last));
        return !hits.get(hits.size() - 1).path("_score").equals(last.path("_score"))
            || !hits.get(hits.size() - 1).path("sort").equals(last.path("sort"));
      }
      case "bucket order" -> ((ArrayNode) buckets).add(((ArrayNode) buckets).remove(0));
      case "count" -> ((ObjectNode) bucket).put("doc_count", bucket.path("doc_count").asInt() - 1);
      case "key" -> ((ObjectNode) bucket).put("key", "another");
      case "id" -> hit.put("_id", "another");
      case "total" ->
          response
              .withObject("/hits/total")
              .put("value", response.at("/hits/total/value").asInt() + 1);
      case "no total" -> response.withObject("/hits").remove("total");
      case "value" -> hit.withObject("/_source").put("Carrier", "another");
      default ->
          bucket.withObject("/price").put("value", bucket.at("/price/value").asDouble() + 0.01);
    }
    return true;
  }
}
