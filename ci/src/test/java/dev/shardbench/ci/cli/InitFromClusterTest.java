package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.workloads.config.YamlDocument;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What init reads from a real cluster and a log, behind a proxy that can fail. */
@Timeout(300)
@Tag("slow")
class InitFromClusterTest extends ShopCluster {
  @Test
  void theGuideTakesAnIndexAndALogToARanking() throws IOException {
    String line =
        "[2024][WARN ][i.s.s.query] [n] [shop-v3][0] took[1ms], total_shards[2], source[SOURCE], id[], \n";
    Files.writeString(
        folder.resolve("slow.log"),
        IntStream.range(0, 12)
            .mapToObj(
                i ->
                    line.replace(
                        "SOURCE",
                        (i < 8
                                ? "{'size':0,'query':{'term':{'user':{'value':'u"
                                    + i
                                    + "','boost':1.0}}}}"
                                : "{'size':0,'query':{'range':{'n':{'from':"
                                    + i
                                    + ",'to':null,'include_lower':true,'include_upper':true}}}}")
                            .replace('\'', '"')))
            .collect(Collectors.joining()));
    Files.writeString(
        folder.resolve("new-index.json"), Manual.blocks("guides/traffic.md", "json").get(0));
    String init =
        Manual.blocks("guides/traffic.md", "sh")
                .get(0)
                .replace("\\\n", "")
                .lines()
                .findFirst()
                .orElseThrow()
                .replaceFirst("https://\\S+", proxy.url())
                .replaceFirst("^shardbench ", "")
            + " --sample 1500";

    try (Launched drafting = Launched.start(folder, Map.of(), init.split(" +", -1))) {
      assertThat(drafting.endsWith(0))
          .containsPattern("Copied 1,[3-6]\\d\\d of 2,500")
          .contains("cover 100%");
    }
    assertThat(proxy.calls)
        .allMatch(call -> call.method().equals("GET") || call.target().contains("/_search"));
    assertThat(proxy.calls)
        .filteredOn(call -> call.target().startsWith("/shop/_search"))
        .hasSize(5)
        .allMatch(call -> call.body().contains("\"stats\":[\"shardbench\"]"));
    for (String file : List.of("shop-sample.json.gz", "values/shop-term-user.ndjson")) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve(file))))
          .isEqualTo("rw-------");
      assertThat(Files.readAllLines(folder.resolve(".gitignore"))).contains("/" + file);
    }
    String experiment = Files.readString(folder.resolve("experiment.yaml"));
    assertThat(experiment).doesNotContain("distribution", proxy.url());
    String here = drafted();

    assertThat(run(here).hasStatus(0).out())
        .contains("Time gained or lost", "overall (2 requests)", "search.slowlog")
        .containsPattern("shop-term-user +candidate +today +8 ")
        .containsPattern("shop-range-n +candidate +today +4 ");
    JsonNode replies =
        query(
            here.replaceFirst(
                "(?s)\nrequests:.*", "\nrequests: {r: {index: cheap, body: {sort: [n]}}}"));
    assertThat(replies.at("/r/_shards/total").asInt()).isEqualTo(2);
    assertThat(replies.at("/r/hits/hits"))
        .isNotEmpty()
        .allSatisfy(
            hit -> {
              int n = hit.at("/_source/n").asInt();
              assertThat(List.of(n < 10, hit.path("_id").asText(), hit.path("_routing").asText()))
                  .containsExactly(true, "d" + n, "u" + n % 7);
            });

    assertThat(
            run("variants: {a: {CLUSTER}, b: {CLUSTER}}\ntraffic: {file: slow.log, top: 1}")
                .hasStatus(0)
                .out())
        .contains("covers 66.6%", "4 of rarer shapes");
  }

  private Outcome init(String index, Object... more) {
    Stream<Object> usual =
        Stream.of("init", "--url", proxy.url(), "--index", index, "--out", folder);
    return Outcome.of(Stream.concat(usual, Stream.of(more)).toArray());
  }

  /** What init wrote, with the test's cluster in place of a new one. */
  private String drafted() throws IOException {
    return Files.readString(folder.resolve("experiment.yaml"))
        .replace("today: {target: elasticsearch", "today: {CLUSTER")
        .replace(
            "    target: elasticsearch\n",
            "    target: elasticsearch\n    url: " + proxy.url() + "\n");
  }

  @Test
  void indicesThatShareIdsAndDifferInFieldsRunWithNoCandidate() throws IOException {
    try {
      send(
          "PUT",
          "/day-1",
          "{'mappings':{'properties':{'o':{'properties':{'gone':{'type':'keyword'}}}}}}");
      send(
          "PUT",
          "/day-2",
          "{'mappings':{'dynamic':'strict','_meta':{'a':'\\u0085\\u007f'},'properties':{'o':{'properties':{'n':{'type':'long'}}}}}}");
      send("PUT", "/day-1/_doc/1?refresh", "{'o':{'gone':'a'}}");
      send("PUT", "/day-2/_doc/1?refresh", "{'o':{'n':2}}");

      assertThat(init("day-*").hasStatus(0).err()).contains("no candidate");
    } finally {
      send("DELETE", "/day-1,day-2", "");
    }

    assertThat(drafted())
        .doesNotContain("ids: auto", "full_size:")
        .doesNotContainPattern("(?m)^ *candidate:");
    assertThat(query(drafted()).at("/search/hits/total/value").asInt()).isEqualTo(2);
    run(drafted().replace("today: {CLUSTER}", "today: {CLUSTER}\n  b: {CLUSTER, shards: 2}"))
        .hasStatus(0);
  }

  private static void fill(String index, int from, int to, IntFunction<String> source) {
    send(
        "POST",
        "/" + index + "/_bulk?refresh",
        IntStream.range(from, to)
            .mapToObj(n -> "{'index':{'_id':'d" + n + "'}}\n" + source.apply(n) + "\n")
            .collect(Collectors.joining()));
  }

  /** An audit log. Each call is a method, a path and perhaps a body, with spaces between. */
  private Path log(String... calls) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String call : calls) {
      String[] parts = (call.replace('\'', '"') + " ").split(" ", -1);
      ObjectNode line =
          new ObjectMapper()
              .createObjectNode()
              .put("event.action", "authentication_success")
              .put("request.method", parts[0])
              .put("url.path", parts[1]);
      lines.add((parts[2].isEmpty() ? line : line.put("request.body", parts[2])).toString());
    }
    return Files.write(folder.resolve("calls.log"), lines);
  }

  private JsonNode draftedTree() throws IOException {
    return new YamlDocument("draft", folder, Files.readString(folder.resolve("experiment.yaml")))
        .root()
        .value();
  }

  private Set<String> idsIn(String file) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(folder.resolve(file)))) {
      return new ObjectMapper()
          .readerFor(JsonNode.class).<JsonNode>readValues(in).readAll().stream()
              .flatMap(page -> page.findValuesAsText("_id").stream())
              .collect(Collectors.toSet());
    }
  }

  @Test
  void theSampleIsLaidOutLikeProductionAndHoldsWhatTheLookUpsFind() throws IOException {
    String said;
    try {
      send(
          "PUT",
          "/users",
          "{'settings':{'number_of_shards':2,'refresh_interval':-1,'merge.policy.segments_per_tier':50},'mappings':{'properties':{'mail':{'type':'keyword'},'plan':{'type':'keyword'},'n':{'type':'long'},"
              + "'cards':{'type':'nested','properties':{'number':{'type':'keyword'}}}}}}");
      for (int from = 0; from < 12_000; from += 1000) {
        fill(
            "users",
            from,
            from + 1000,
            n -> "{'n':" + n + ",'mail':'m" + n / 2 + "','plan':'p" + n % 2 + "'}");
      }
      send("PUT", "/users/_doc/card", "{'cards':[{'number':'c1'}]}");
      send(
          "POST",
          "/users/_bulk?refresh",
          IntStream.range(0, 1200)
              .mapToObj(n -> "{'delete':{'_id':'d" + (10 * n + 9) + "'}}\n")
              .collect(Collectors.joining()));
      Path log =
          log(
              "GET /users/_doc/d1",
              "GET /users/_doc/d2",
              "POST /users/_mget {'ids':['d3','absent']}",
              "POST /users/_search {'query':{'ids':{'values':['d4']}}}",
              "POST /users/_search {'query':{'match':{'mail':'m50'}}}",
              "POST /users/_search {'query':{'nested':{'path':'cards','query':{'term':{'cards.number':'c1'}}}}}",
              "POST /users/_search {'query':{'bool':{'filter':[{'terms':{'plan':['p0','p1']}},{'terms':{'mail':['m100','m101']}}],'must_not':{'term':{'n':7}}}}}");
      said = init("users", "--sample", 1000, "--traffic", log).hasStatus(0).err();
    } finally {
      send("DELETE", "/users", "");
    }

    JsonNode drafted = draftedTree();
    int segments = drafted.at("/variants/today/segments").asInt();
    double deleted = drafted.at("/data/users/deleted").asDouble();
    assertThat(segments).isBetween(12, 15);
    assertThat(deleted).isBetween(0.1, 0.19);
    assertThat(drafted.at("/data/users/full_size").asInt()).isEqualTo(10_801);
    assertThat(List.of(said, drafted.path("description").asText()))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains(
                        "users has 10,801 documents in 2 shards, with " + segments + " segments",
                        "1 data node with",
                        "0 writes, 0 searches",
                        "'caches: true'")
                    .doesNotContain("one node", "m50"));
    assertThat(idsIn("users-always.json.gz"))
        .containsExactlyInAnyOrder(
            "d1", "d2", "d3", "d4", "d100", "d101", "card", "d200", "d201", "d202", "d203");
    assertThat(Files.readAllLines(folder.resolve(".gitignore"))).contains("/users-always.json.gz");
    assertThat(proxy.calls)
        .filteredOn(
            call -> !call.method().equals("GET") && !call.target().startsWith("/_search/scroll"))
        .hasSizeLessThan(12)
        .allMatch(call -> call.body().contains("\"stats\":[\"shardbench\"]"));

    run(drafted().replaceFirst("today: (.*)", "today: $1\n  b: $1")).hasStatus(0);
    assertThat(Outcome.json(folder.resolve("out/summary.json")).findValues("empty_share"))
        .isNotEmpty()
        .allMatch(share -> share.asDouble() == 0);
    assertThat(
            Outcome.json(folder.resolve("out/run.json"))
                .at("/experiments/0/variants/0/indices/0/shards"))
        .hasSize(2)
        .allSatisfy(
            shard -> {
              assertThat(shard.path("segments").asInt()).isBetween(segments - 1, segments + 1);
              assertThat(shard.path("deleted").asDouble() / shard.path("documents").asDouble())
                  .isBetween(0.05, 0.4);
            });
  }

  @Test
  void aRareValueIsCountedAgainWhereAFrequentOneStoppedTheCount() throws IOException {
    try {
      send(
          "PUT",
          "/skewed",
          "{'mappings':{'properties':{'k':{'type':'keyword'},'n':{'type':'long'}}}}");
      fill(
          "skewed",
          0,
          600,
          n -> n < 300 ? "{'k':'early'}" : n < 599 ? "{'k':'late'}" : "{'k':'rare'}");
      Path query =
          Files.writeString(
              folder.resolve("q.json"),
              "{'query':{'bool':{'should':[{'terms':{'k':['early','late','rare']}},{'term':{'n':'x'}}]}}}"
                  .replace('\'', '"'));

      assertThat(init("skewed", "--sample", 200, "--query", query).hasStatus(0).err())
          .contains("refuses to look up the values of 'n'");
    } finally {
      send("DELETE", "/skewed", "");
    }
    assertThat(idsIn("skewed-always.json.gz")).containsExactly("d599");
  }

  @Test
  void writesAndCacheHitsAreThoseDuringTheSampling() throws IOException {
    try {
      fill("busy", 0, 10, n -> "{'n':1}");
      send("PUT", "/busy/_settings", "{'refresh_interval':-1}");
      proxy.intercepted =
          call -> {
            if (call.target().contains("/busy/_search?scroll")) {
              IntStream.range(0, 5)
                  .forEach(n -> send("POST", "/busy/_search?request_cache=true", "{'size':0}"));
              send("POST", "/busy/_bulk", "{'index':{}}\n{'n':1}\n".repeat(50));
            }
            return null;
          };

      Matcher rates =
          Pattern.compile(
                  "([\\d.]+) writes, ([\\d.]+) searches of a shard, ([\\d.]+) hits in the request cache")
              .matcher(init("busy").hasStatus(0).err());

      assertThat(rates.find()).isTrue();
      double seconds = 50 / Double.parseDouble(rates.group(1));
      assertThat(Math.round(seconds * Double.parseDouble(rates.group(2)))).isEqualTo(5);
      assertThat(Math.round(seconds * Double.parseDouble(rates.group(3)))).isEqualTo(4);
    } finally {
      send("DELETE", "/busy", "");
    }
  }

  @Test
  void whatTheLoginMayNotReadIsSaid() throws IOException {
    proxy.intercepted = call -> call.target().matches("/_nodes.*|.*/_stats.*") ? status(403) : null;

    assertThat(init("shop", "--sample", 100).hasStatus(0).err())
        .contains(
            "shop has 2,500 documents in 2 shards.",
            "nodes and processors are unknown",
            "cache hits are unknown",
            "'monitor' on the index",
            "It is for one node");
    assertThat(drafted()).contains("full_size: 2500").doesNotContain("segments:", "deleted:");
  }

  private static String days(int count, IntUnaryOperator documents) {
    List<String> names = new ArrayList<>();
    for (int day = 1; day <= count; day++) {
      String date = LocalDate.of(2024, 1, day).toString();
      String name = "events-" + date.replace('-', '.');
      names.add(name);
      send(
          "PUT",
          "/" + name,
          "{'aliases':{'recent':{}},'settings':{'number_of_shards':"
              + (day == count ? 2 : 1)
              + "}}");
      int half = documents.applyAsInt(day) / 2;
      fill(name, 0, day == count ? half : 2 * half, n -> "{'at':'" + date + "'}");
      if (day == count) {
        fill(name, half, 2 * half, n -> "{'at':'" + date + "'}");
      }
    }
    return "/" + String.join(",", names);
  }

  @Test
  void datedIndicesStayApartUnderTheirAliasAndTheCandidateChangesAll() throws IOException {
    Path candidate =
        Files.writeString(folder.resolve("c.json"), "{\"settings\":{\"number_of_shards\":3}}");
    String all = days(3, day -> 400 * day);
    try {
      Path log =
          log(
              "POST /recent/_search {'size':0,'query':{'range':{'at':{'gte':'2024-01-03'}}}}",
              "POST /events-*/_count {}",
              "GET /events-2024.01.02/_doc/d7");
      init("recent", "--sample", 600, "--traffic", log, "--candidate", candidate).hasStatus(0);
    } finally {
      send("DELETE", all, "");
    }

    JsonNode drafted = draftedTree();
    assertThat(drafted.path("data").fieldNames())
        .toIterable()
        .containsExactly("events-2024.01.03", "events-2024.01.02", "events-2024.01.01");
    assertThat(drafted.findValuesAsText("full_size")).containsExactly("1200", "800", "400");
    assertThat(drafted.path("requests").findValuesAsText("index"))
        .containsExactlyInAnyOrder("recent", "recent", "events-2024.01.02");
    String newest =
        "\nrequests: {r: {index: recent, body: {sort: [at], query: {range: {at: {gte: '2024-01-03'}}}}}}";
    assertThat(
            query(drafted().replaceFirst("(?s)\nrequests:.*", newest))
                .at("/r/_shards/skipped")
                .asInt())
        .isEqualTo(2);
    // At one size, since the indices of four take long to build.
    run(drafted().replaceAll(" +full_size:.*\n", "")).hasStatus(0);
    assertThat(answers())
        .hasSize(3)
        .allSatisfy((request, result) -> assertThat(result).isEqualTo("equal"));
    JsonNode variants = Outcome.json(folder.resolve("out/run.json")).at("/experiments/0/variants");
    assertThat(
            variants
                .path(0)
                .path("indices")
                .valueStream()
                .map(index -> String.join(" ", index.findValuesAsText("segments"))))
        .containsExactly("2 2", "1", "1");
    assertThat(variants.path(1).path("indices"))
        .hasSize(3)
        .allMatch(index -> index.path("shards").size() == 3);
  }

  @Test
  void manyIndicesAreGroupedByAge() throws IOException {
    String all = days(15, day -> 2);
    try {
      assertThat(init("events-*").hasStatus(0).err())
          .contains(
              "30 documents in 15 indices with 16 shards",
              "15 indices are loaded as 12",
              "share an _id");
    } finally {
      send("DELETE", all, "");
    }

    assertThat(draftedTree().path("data")).hasSize(12);
    assertThat(draftedTree().at("/requests/search/index").asText()).isEqualTo("events-*");
    assertThat(query(drafted()).at("/search/hits/total/value").asInt()).isEqualTo(30);
  }

  @Test
  void aCopyTakesNoSampleAndNamesTheLoginByItsVariables() throws Exception {
    Map<String, String> login = Map.of("SHARDBENCH_PASSWORD", "secret-word");
    try (Launched init =
        Launched.start(
            folder,
            login,
            "init",
            "--url",
            proxy.url(),
            "--index",
            "shop",
            "--copy",
            "--username",
            "ann")) {
      assertThat(init.endsWith(0))
          .contains("shop has 2,500 documents", "SHARDBENCH_USERNAME is not set")
          .doesNotContain("secret-word");
    }

    assertThat(proxy.calls).noneMatch(call -> call.target().contains("scroll"));
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder(
            "log", "experiment.yaml", "shardbench.schema.json", "shop-definition.json");
    assertThat(draftedTree().at("/data/shop/copy_of").asText()).isEqualTo("shop");
    assertThat(draftedTree().at("/variants/today").valueStream().map(JsonNode::asText))
        .startsWith(
            "elasticsearch", proxy.url(), "${SHARDBENCH_USERNAME}", "${SHARDBENCH_PASSWORD}");
    assertThat(
            Outcome.of(
                    "init",
                    "--url",
                    proxy.url(),
                    "--index",
                    "shop",
                    "--copy",
                    "--sample",
                    5,
                    "--out",
                    folder.resolve("other"))
                .hasStatus(2)
                .err())
        .contains("neither --sample");
  }

  /** The zip has no data streams, so an alias stands for one. */
  @Test
  void aTimeSeriesThatRolledOverLoads() throws IOException {
    try {
      for (int day = 1; day <= 2; day++) {
        String start = "2024-01-0" + day + "T00:00:00Z";
        send(
            "PUT",
            "/cpu-00000" + day,
            "{'aliases':{'cpu':{}},'settings':{'mode':'time_series','routing_path':['host'],'time_series':{'start_time':'"
                + start
                + "','end_time':'2024-01-0"
                + (day + 1)
                + "T00:00:00Z'}},"
                + "'mappings':{'properties':{'@timestamp':{'type':'date'},'host':{'type':'keyword','time_series_dimension':true}}}}");
        send(
            "POST",
            "/cpu-00000" + day + "/_doc?refresh",
            "{'host':'a','@timestamp':'" + start + "'}");
      }
      init("cpu").hasStatus(0);
    } finally {
      send("DELETE", "/cpu-000001,cpu-000002", "");
    }

    assertThat(query(drafted()).at("/search/hits/total/value").asInt()).isEqualTo(2);
  }

  @Test
  void aFilteredAliasIsSampled() throws IOException {
    init("cheap").hasStatus(0);

    assertThat(query(drafted()).at("/search/hits/total/value").asInt()).isEqualTo(10);
    run(drafted()).hasStatus(0);
  }

  @Test
  void ctrlCStopsTheSampleAtTheNextPageAndLeavesNothing() throws Exception {
    CountDownLatch paging = new CountDownLatch(1);
    AtomicInteger pages = new AtomicInteger();
    // The first page, for ever.
    AtomicReference<byte[]> first = new AtomicReference<>();
    proxy.faults =
        call ->
            call.target().contains("scroll=")
                ? (client, real) -> {
                  first.compareAndSet(null, real);
                  if (pages.incrementAndGet() == 2) {
                    paging.countDown();
                  }
                  return Proxy.write(client, 200, "", first.get());
                }
                : null;

    try (Launched init =
        Launched.start(folder, Map.of(), "init", "--url", proxy.url(), "--index", "shop")) {
      paging.await();
      init.interrupt();
      assertThat(init.log())
          .contains("Interrupted, so nothing was written")
          .doesNotContain("\tat ");
    }

    assertThat(proxy.calls).last().extracting(Proxy.Call::method).isEqualTo("DELETE");
    assertThat(folder.toFile().list()).containsExactly("log");
  }

  @Test
  void aFailedInitLeavesNothingThatBlocksTheNext() throws IOException {
    proxy.intercepted = call -> call.target().startsWith("/_search/scroll?") ? status(500) : null;
    assertThat(init("shop").hasStatus(2).err()).contains("Cannot copy shop: HTTP 500");
    assertThat(folder).isEmptyDirectory();

    AtomicInteger pages = new AtomicInteger();
    proxy.intercepted =
        call ->
            call.target().startsWith("/_search/scroll?") && pages.incrementAndGet() == 1
                ? status(503)
                : null;
    assertThat(init("shop").hasStatus(0).err())
        .contains("Copied 2,500 of 2,500")
        .doesNotContain("share an _id");
  }

  private List<Integer> pageSizes() {
    return proxy.calls.stream()
        .filter(call -> call.target().endsWith("/_search?scroll=2m"))
        .map(call -> Integer.valueOf(call.body().replaceFirst(".*\"size\":(\\d+).*", "$1")))
        .toList();
  }

  @Test
  void largeDocumentsGetSmallerPages() throws IOException {
    try {
      send("PUT", "/large", "{'mappings':{'enabled':false}}");
      send(
          "POST",
          "/large/_bulk?refresh",
          ("{'index':{}}\n{'a':'" + "x".repeat(1 << 20) + "'}\n").repeat(7));

      assertThat(init("large").hasStatus(0).err()).contains("Copied 7 of 7");
    } finally {
      send("DELETE", "/large", "");
    }
    assertThat(pageSizes()).containsExactly(3);
  }

  @Test
  void aPageThatIsTooLargeForUsOrTheServerStartsTheScrollAgain() {
    byte[] padding = " ".repeat(33 << 20).getBytes(UTF_8);
    proxy.faults =
        call ->
            call.body().contains("\"size\":1000")
                ? (client, real) -> Proxy.write(client, 200, "", ArrayUtils.addAll(real, padding))
                : null;
    proxy.intercepted = call -> call.body().contains("\"size\":125") ? status(429) : null;

    assertThat(init("cheap").hasStatus(0).err()).contains("Copied 10 of 10");
    assertThat(pageSizes()).containsExactly(1000, 125, 15);
  }

  @Test
  void aVersionThatCannotBeReadIsSaidAndTheIndexTellsTheProduct() throws IOException {
    proxy.intercepted =
        call ->
            call.target().startsWith("/_nodes")
                ? status(403)
                : call.target().equals("/shop")
                    ? reply(
                        200,
                        "{'shop':{'mappings':{},'settings':{'index':{'version':{'created':'136408427'}}}}}")
                    : null;

    assertThat(init("shop", "--candidate-version", "latest").hasStatus(0).err())
        .contains(
            "Cannot read the cluster's product and version",
            "'monitor'",
            "OpenSearch 2.19.6 is assumed");
    assertThat(drafted())
        .contains(
            "today: {target: opensearch, version: \"2.19.6\"}",
            "    target: opensearch\n    version: \"3.5.0\"\n",
            "# Cannot read");
  }

  @Test
  void aClusterInARollingUpgradeGetsItsOlderVersion() throws IOException {
    proxy.intercepted =
        call ->
            call.target().startsWith("/_nodes")
                ? reply(200, "{'nodes':{'a':{'version':'8.10.2'},'b':{'version':'8.9.0'}}}")
                : null;

    assertThat(init("cheap").hasStatus(0).err())
        .contains("run 8.10.2 and 8.9.0", "Elasticsearch 8.9.0 is assumed");
    assertThat(drafted()).contains("version: \"8.9.0\"");
  }

  @Test
  void aServerThatKnowsNoOptionForVectorsIsAskedWithout() throws IOException {
    try {
      send("PUT", "/vectors", "{'mappings':{'properties':{'v':{'type':'dense_vector','dims':2}}}}");
      send("PUT", "/vectors/_doc/1?refresh", "{'v':[1,2]}");
      String refusal =
          "{'error':{'reason':'Unknown key for a VALUE_BOOLEAN in [exclude_vectors].'}}";
      proxy.intercepted =
          call -> call.body().contains("exclude_vectors") ? reply(400, refusal) : null;

      assertThat(init("vectors").hasStatus(0).err()).contains("Copied 1 of 1");
    } finally {
      send("DELETE", "/vectors", "");
    }
    assertThat(proxy.calls).filteredOn(call -> call.body().contains("exclude_vectors")).hasSize(1);
  }
}
