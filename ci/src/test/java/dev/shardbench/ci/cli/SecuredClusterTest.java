package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The command line against a secured cluster on which somebody else has an index, orders. */
@Timeout(300)
class SecuredClusterTest {
  private static final String ADMIN =
      "username: admin, password: " + new TextNode(SecuredServer.PASSWORD);
  private static final String READER =
      "username: reader, password: " + new TextNode(SecuredServer.PASSWORD);
  private static final String LOADING =
      """
      data:
        orders: {generate: {name: orders, documents: 500}}
      variants:
        one: {CLUSTER}
        three: {CLUSTER, shards: 3}
      requests:
        statuses: {index: orders, body: {size: 0, aggs: {a: {terms: {field: status}}}}}
      """;
  private static final String READING =
      """
      variants:
        before: {CLUSTER}
        after: {CLUSTER}
      parameters:
        city: {from: orders.shop.city.keyword}
      requests:
        by-city:
          index: orders
          body:
            size: 0
            query:
              bool:
                filter: [{term: {shop.city.keyword: "{{city}}"}}, {range: {day: {lte: now}}}]
            aggs: {total: {sum: {field: price}}}
      """;

  private static SecuredServer server;

  @TempDir Path folder;

  @BeforeAll
  static void startAndFill() throws Exception {
    server = new SecuredServer();
    server.send(
        "PUT",
        "/orders",
        "{\"mappings\": {\"properties\": {\"day\": {\"type\": \"date\", \"format\": \"dd.MM.yyyy\"}}}}");
    for (String city : List.of("Oslo", "Oslo", "Lima")) {
      server.send(
          "POST",
          "/orders/_doc?refresh",
          "{\"shop\": {\"city\": \"" + city + "\"}, \"price\": 2, \"day\": \"31.01.2020\"}");
    }
    server.send(
        "PUT",
        "/_security/role/reading",
        "{\"indices\": [{\"names\": [\"orders\"], \"privileges\": [\"read\"]}]}");
    server.send(
        "PUT",
        "/_security/user/reader",
        "{\"roles\": [\"reading\"], \"password\": " + new TextNode(SecuredServer.PASSWORD) + "}");
    server.send("PUT", "/_cluster/settings", "{\"persistent\": {\"search.max_buckets\": 7000}}");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @AfterEach
  void theClusterIsAsItWasAndNoFileHoldsThePassword() throws Exception {
    assertThat(indices()).containsExactly("orders");
    assertThat(server.send("GET", "/orders/_count", "").path("count").asInt()).isEqualTo(3);
    assertThat(settings())
        .hasToString("{\"persistent\":{\"search.max_buckets\":\"7000\"},\"transient\":{}}");
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(each -> !each.endsWith("experiment.yaml"))
              .toList()) {
        assertNoPassword(new String(Files.readAllBytes(file), UTF_8));
      }
    }
  }

  @Test
  void loadsAndMeasuresWithAPassword() throws Exception {
    run(LOADING, ADMIN).hasStatus(0);
    assertThat(record().at("/variants/1/system").asText()).isEqualTo("Elasticsearch 8.19.21");
    assertThat(record().at("/variants/1/indices/0/shards")).hasSize(3);
    assertThat(record().at("/requests/0/measurements/1/answers/one/status").asText())
        .isEqualTo("EQUAL");
  }

  @Test
  void joinsAndSourcesUseTheSameLogin() throws Exception {
    JsonNode key = server.send("POST", "/_security/api_key", "{\"name\": \"bench\"}");
    String joining =
        """
        data:
          orders: {documents: [{shop: 1}, {shop: 2}, {shop: 2}]}
          shops: {documents: [{id: 2}]}
        variants:
          remote: {CLUSTER}
        requests:
          joined:
            index: orders
            body: {size: 0, query: {join: {indices: [shops], on: [shop, id], request: {query: {match_all: {}}}}}}
        """;
    Outcome joined =
        Outcome.of("query", write(joining, "api_key: " + key.path("encoded"))).hasStatus(0);
    assertThat(new ObjectMapper().readTree(joined.out()).at("/joined/hits/total/value").asInt())
        .isEqualTo(2);
    assertThat(joined.err()).doesNotContain(key.path("encoded").asText());

    String selecting =
        """
        sources:
          theirs: {CLUSTER}
        models:
          orders: {sync: theirs, dataPath: orders}
        variants:
          engine: {target: engine}
        requests:
          cities: {select: {root: orders, selection: {price: true}}}
        """;
    Path file = write(selecting, ADMIN);
    Files.writeString(
        file, Files.readString(file).replace("target: elasticsearch", "kind: elasticsearch"));
    assertThat(
            new ObjectMapper()
                .readTree(Outcome.of("query", file).hasStatus(0).out())
                .at("/cities/data"))
        .hasSize(3);
  }

  @Test
  void aUserWhoMayOnlyReadMeasuresAnExistingIndex() throws Exception {
    run(READING, READER).hasStatus(0);
    JsonNode after = record().at("/requests/0/measurements/1");
    assertThat(after.at("/answers/before/status").asText()).isEqualTo("EQUAL");
    assertThat(after.path("samples")).hasSize(2);
    assertThat(folder.resolve("out/report.html"))
        .content(UTF_8)
        .contains("node query cache could not be turned off")
        .doesNotContain("caches off");
    JsonNode cache =
        server.send("GET", "/orders/_stats/request_cache", "").at("/_all/total/request_cache");
    assertThat(cache.path("hit_count").asInt(-1)).isZero();
  }

  @Test
  void mistakesAboutAnExistingIndexAreNamed() throws Exception {
    assertThat(failure(READING.replace("field: price", "field: prise"), READER))
        .contains("prise", "price");
    assertThat(failure(READING.replace("from: orders.shop", "from: orders.shap"), READER))
        .contains("no document of orders has a value for 'shap.city.keyword'");
    assertThat(failure(READING.replace("orders", "odrers"), ADMIN))
        .contains("no such index [odrers]");
    assertThat(failure(LOADING, READER)).contains("unauthorized for user [reader]");
  }

  @Test
  void aWrongLoginOrCertificateGivesStatusTwoAndTheCause() throws Exception {
    assertThat(failure(READING, ADMIN.replace("plugh", "plugh!")))
        .contains("refuses the login", "[admin]");
    assertThat(failure(READING, "api_key: 'some:key'")).contains("refuses the login");
    String right = Files.readString(write(READING, ADMIN));
    for (String wrong :
        List.of(
            right.replace(server.certificate().toString(), server.certify("stranger").toString()),
            right.replace("ca_certificate: '" + server.certificate() + "', ", ""),
            right.replace("127.0.0.1", "localhost"))) {
      assertThat(failure(wrong, "")).contains("no certificate that can be verified");
    }
    assertThat(failure(right.replace("https://", "https://admin:xyzzy@"), ""))
        .contains("not in the 'url'");
  }

  @Test
  void anInterruptedRunRemovesItsIndicesAndRestoresSettings() throws Exception {
    String settings =
        ", cluster_settings: {search.max_buckets: 900, search.default_keep_alive: 4m}";
    String login = "username: admin, password: '${SECRET}'" + settings;
    assertThat(failure(LOADING, ADMIN + settings)).contains("--allow-cluster-settings");
    write(LOADING, login);
    try (Launched run =
        Launched.start(
            folder,
            Map.of("SECRET", SecuredServer.PASSWORD),
            "run",
            "experiment.yaml",
            "--quick",
            "--rounds",
            "5000",
            "--allow-cluster-settings",
            "--out",
            "out")) {
      run.awaitLog("Round 2 ");
      assertThat(indices()).hasSize(3);
      assertThat(settings().at("/persistent/search.max_buckets").asInt()).isEqualTo(900);
      run.interrupt();
      assertThat(run.log()).contains("interrupted").doesNotContain("\tat ");
    }
  }

  @Test
  void aDryRunListsWritesAndRequests() throws Exception {
    Path file = write(LOADING, "username: nobody, cluster_settings: {search.max_buckets: 900}");
    assertThat(Outcome.of("run", file, "--dry-run").hasStatus(0).out())
        .contains(
            "shardbench-RANDOM-layoutN-orders (shards: 3",
            "search.max_buckets = 900",
            "sends statuses",
            "\"field\" : \"status\"");
    String reading = Outcome.of("run", write(READING, READER), "--dry-run").hasStatus(0).out();
    assertThat(reading).contains("writes nothing", "samples shop.city.keyword");
    assertNoPassword(reading);
  }

  private Path write(String experiment, String login) throws IOException {
    String cluster =
        "target: elasticsearch, url: '"
            + server.url()
            + "', ca_certificate: '"
            + server.certificate()
            + "', "
            + login;
    return Files.writeString(
        folder.resolve("experiment.yaml"), experiment.replace("CLUSTER", cluster));
  }

  private Outcome run(String experiment, String login) throws IOException {
    Outcome outcome = Outcome.ofRun(folder, Files.readString(write(experiment, login)));
    assertNoPassword(outcome.out() + outcome.err());
    return outcome;
  }

  private String failure(String experiment, String login) throws IOException {
    Outcome outcome = run(experiment, login).hasStatus(2);
    return outcome.out() + outcome.err();
  }

  private JsonNode record() throws IOException {
    return Outcome.json(folder.resolve("out/run.json")).at("/experiments/0");
  }

  /** Its ends are looked for apart, since escaping would change its middle. */
  private static void assertNoPassword(String text) {
    assertThat(text).doesNotContain("xyzzy", "plugh");
    for (String user : List.of("admin", "reader")) {
      assertThat(text)
          .doesNotContain(
              Base64.getEncoder()
                  .encodeToString((user + ":" + SecuredServer.PASSWORD).getBytes(UTF_8)));
    }
  }

  private static List<String> indices() throws Exception {
    return server.send("GET", "/_cat/indices?format=json", "").findValuesAsText("index").stream()
        .filter(name -> !name.startsWith("."))
        .toList();
  }

  private static JsonNode settings() throws Exception {
    return server.send("GET", "/_cluster/settings?flat_settings", "");
  }
}
