package dev.shardbench.ci.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.workloads.cluster.LocalCluster;
import dev.shardbench.workloads.cluster.Product;
import dev.shardbench.workloads.cluster.ServerSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** {@code copy_of} on two nodes of OpenSearch 3, whose zip has the reindex module. */
@Timeout(240)
@Tag("slow")
class CopyOfTest {
  private static final int ORDERS = 3000;
  private static final String TWO =
      """
      data:
        shop: {copy_of: orders}
      variants:
        a: {CLUSTER}
        b: {CLUSTER, shards: 3}
      requests:
        users: {index: shop, body: {size: 0, aggs: {u: {terms: {field: user.name, size: 100}}}}}
      """;

  /** Copying takes five minutes. */
  private static final String SLOW =
      TWO.replace("copy_of: orders", "copy_of: orders, throttle: 10");

  private static LocalCluster cluster;

  @TempDir Path folder;
  private Proxy proxy;

  @BeforeAll
  static void startCluster() {
    WholeServersTest.assumeNewerJava();
    Product product = Product.OPENSEARCH;
    ServerSpec.Launch launch =
        new ServerSpec.Processes(null, Path.of(System.getenv("SHARDBENCH_SERVER_JAVA_HOME")));
    cluster =
        LocalCluster.start(new ServerSpec(product, product.newestVersion(), 2, 512 << 20, launch));
    fill("orders", ORDERS);
  }

  private static void fill(String index, int documents) {
    send(
        "PUT",
        "/" + index,
        "{'settings':{'number_of_shards':2,'number_of_replicas':0,'codec':'best_compression'},'mappings':{'properties':{'user':{'properties':{'name':{'type':'keyword'}}},'code':{'type':'keyword'}}}}");
    send(
        "POST",
        "/" + index + "/_bulk?refresh",
        IntStream.range(0, documents)
            .mapToObj(
                n ->
                    "{'index':{'_id':'"
                        + n
                        + "'}}\n{'n':"
                        + n
                        + ",'code':'c"
                        + n
                        + "','tags':['x','y'],'user"
                        + (n % 2 == 0 ? "':{'name':'u" + n % 31 + "'}" : ".name':'u" + n % 31 + "'")
                        + "}\n")
            .collect(Collectors.joining()));
  }

  @AfterAll
  static void stopCluster() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @BeforeEach
  void startProxy() throws IOException {
    proxy = new Proxy(cluster.address());
  }

  @AfterEach
  void nothingIsLeftAndTheSourceIsUnchanged() throws IOException {
    proxy.close();
    assertThat(tasks()).isEmpty();
    assertThat(cluster.client().get("/shardbench-*?expand_wildcards=all")).isEmpty();
    assertThat(
            cluster
                .client()
                .get("/orders/_stats/indexing")
                .at("/_all/primaries/indexing/index_total")
                .asInt())
        .isEqualTo(ORDERS);
    assertThat(proxy.calls)
        .filteredOn(call -> call.target().startsWith("/orders"))
        .allMatch(call -> call.method().equals("GET") || call.target().contains("/_search"));
  }

  /** In the body, ' stands for ". */
  private static void send(String method, String path, String body) {
    cluster.client().send(method, path, body.replace('\'', '"').getBytes(UTF_8));
  }

  private static List<JsonNode> tasks() {
    return cluster.client().get("/_tasks?actions=*reindex").findValues("action");
  }

  private Path write(String experiment) throws IOException {
    return Files.writeString(
        folder.resolve("experiment.yaml"),
        experiment.replace("CLUSTER", "target: opensearch, url: '" + proxy.url() + "'"));
  }

  private Outcome run(String experiment) throws IOException {
    return Outcome.of("run", write(experiment), "--quick", "--out", folder.resolve("out"));
  }

  private String refusal(String experiment) throws IOException {
    Outcome outcome = run(experiment).hasStatus(2);
    return outcome.out() + outcome.err();
  }

  /** Once, when the run first asks how a task is doing. */
  private void whileCopying(Runnable step) {
    AtomicBoolean done = new AtomicBoolean();
    proxy.faults =
        call -> {
          if (call.method().equals("GET")
              && call.target().startsWith("/_tasks/")
              && !done.getAndSet(true)) {
            step.run();
          }
          return null;
        };
  }

  private List<JsonNode> indices() throws IOException {
    return Outcome.json(folder.resolve("out/run.json"))
        .at("/experiments/0/variants")
        .valueStream()
        .map(variant -> variant.at("/indices/0"))
        .toList();
  }

  private static int documents(JsonNode index) {
    return index.findValues("documents").stream().mapToInt(JsonNode::asInt).sum();
  }

  @Test
  void eachVariantIsBuiltByTheClusterAndTheDryRunNamesEveryCall() throws IOException {
    Outcome run =
        run("""
            data:
              shop: {copy_of: orders}
            variants:
              same: {CLUSTER}
              routed: {CLUSTER, shards: 3, replicas: 1, route_by: user.name, settings: {codec: default}}
              unindexed: {CLUSTER, segments: as_loaded, mappings: {shop: {properties: {code: {type: keyword, index: false}}}}}
            parameters:
              user: {from: shop.user.name}
            requests:
              one:
                index: shop
                body: {size: 3, sort: [n], query: {term: {user.name: "{{user}}"}}}
                per_variant: {routed: {routing: "{{user}}"}}
            """)
            .hasStatus(0);
    assertThat(run.err())
        .containsPattern(
            "Copied orders to shardbench-\\w+-layout2-shop: 3,000 documents, [\\d.]+ MB")
        .contains("undo that with: POST /_tasks/")
        .doesNotContain("was written to");
    assertThat(Outcome.json(folder.resolve("out/summary.json")).findValuesAsText("answers"))
        .containsOnly("equal");
    assertThat(indices()).extracting(index -> index.path("shards").size()).containsExactly(2, 3, 2);
    assertThat(indices())
        .allMatch(index -> documents(index) == ORDERS && index.path("bytes").asLong() > 0);
    assertThat(indices().get(0).findValuesAsText("segments")).containsOnly("1");
    List<Proxy.Call> sent = List.copyOf(proxy.calls);
    assertThat(sent).noneMatch(call -> call.target().contains("_bulk"));
    assertThat(sent)
        .filteredOn(
            call ->
                call.method().equals("PUT") && call.target().matches(".*layout\\d-shop(\\?.*)?"))
        .extracting(
            call ->
                call.body().contains("best_compression")
                    + " "
                    + call.body().contains("\"index\":false"))
        .containsExactly("true false", "false false", "true true");

    String plan =
        Outcome.of("run", folder.resolve("experiment.yaml"), "--dry-run").hasStatus(0).out();
    assertThat(proxy.calls).isEqualTo(sent);
    assertThat(plan)
        .contains(
            "reads orders, which it never changes", "samples user.name", "shards: as the source");
    for (Proxy.Call call : sent) {
      String kind =
          call.kind()
              .replaceFirst("/INDEX/_doc/", "/.tasks/_doc/")
              .replaceFirst("/[\\w-]+:\\d+$", "/ID");
      assertThat(plan).containsPattern(Pattern.quote(kind) + "[:, ]");
    }
  }

  @Test
  void aDataStreamAndAPartOfAFilteredAliasAreCopied() throws IOException {
    send(
        "PUT",
        "/_index_template/events",
        "{'index_patterns':['events'],'data_stream':{},'template':{'settings':{'number_of_replicas':0}}}");
    for (String field : List.of("old", "new")) {
      send(
          "POST",
          "/events/_bulk?refresh",
          ("{'create':{}}\n{'@timestamp':'2026-01-01','" + field + "':1}\n").repeat(20));
      send("POST", "/events/_rollover", "{}");
    }
    send("PUT", "/orders/_alias/early", "{'filter':{'range':{'n':{'lt':2000}}}}");
    JsonNode answers =
        new ObjectMapper()
            .readTree(
                Outcome.of(
                        "query",
                        write(
                            """
                    data:
                      stream: {copy_of: events}
                      part: {copy_of: early, limit: 1000}
                      loaded: {documents: [{n: 1}]}
                    variants:
                      a: {CLUSTER, segments: 2}
                    parameters:
                      code: {from: part.code}
                    requests:
                      old: {index: stream, body: {query: {term: {old: 1}}}}
                      part: {index: part, body: {aggs: {last: {max: {field: n}}}}}
                      loaded: {index: loaded, body: {query: {term: {n: 1}}}}
                    """))
                    .hasStatus(0)
                    .out());
    assertThat(answers.at("/old/hits/total/value").asInt()).isEqualTo(20);
    assertThat(answers.at("/old/_shards/total").asInt()).isEqualTo(3);
    assertThat(answers.at("/part/hits/total/value").asInt()).isBetween(850, 1150);
    assertThat(answers.at("/part/aggregations/last/value").asInt()).isBetween(1900, 1999);
    assertThat(answers.at("/loaded/hits/total/value").asInt()).isEqualTo(1);
  }

  @Test
  void aSourceUnderWritesGivesEveryVariantTheSameDocuments() throws IOException {
    fill("live", 500);
    AtomicInteger written = new AtomicInteger();
    proxy.faults =
        call -> {
          if (call.target().startsWith("/_tasks/")) {
            send(
                "PUT",
                "/live/_doc/new" + written.incrementAndGet() + "?refresh",
                "{'user':{'name':'late'}}");
          }
          return null;
        };
    assertThat(run(TWO.replace("orders", "live")).hasStatus(0).err())
        .contains("live was written to while it was read. Every variant gets the same");
    assertThat(Outcome.json(folder.resolve("out/summary.json")).findValuesAsText("answers"))
        .containsOnly("equal");
    assertThat(documents(indices().get(1)))
        .isEqualTo(documents(indices().get(0)))
        .isBetween(500, 499 + written.get());
  }

  @Test
  void aFurtherBuildDoesNotReadTheSourceAgain() throws IOException {
    Outcome.of(
            "calibrate",
            write(TWO),
            "--quick",
            "--identical",
            2,
            "--planted",
            0,
            "--out",
            folder.resolve("out"))
        .hasStatus(0);
    List<Proxy.Call> copies =
        proxy.calls.stream().filter(call -> call.target().startsWith("/_reindex?")).toList();
    assertThat(copies).filteredOn(call -> call.body().contains("\"orders\"")).hasSize(1);
    assertThat(copies)
        .filteredOn(call -> call.body().contains("layout1-shop"))
        .hasSizeGreaterThan(1);
  }

  @Test
  void aFailedTaskNamesItsCause() throws IOException {
    assertThat(
            refusal(
                TWO.replace("shards: 3", "mappings: {shop: {properties: {code: {type: long}}}}")))
        .containsPattern("could not copy shop: the document \\d+: failed to parse field \\[code]");
    assertThat(refusal(TWO.replace("shards: 3", "route_by: tags")))
        .containsPattern("could not copy shop: .*'tags' has 2 values in the document \\d+");
    whileCopying(() -> send("POST", "/_tasks/_cancel?actions=*reindex", ""));
    assertThat(refusal(SLOW)).contains("could not copy orders: its task was cancelled");
  }

  /** The proxy gives the reply, since a real cancel only sometimes arrives during a search. */
  @Test
  void aCancelIsNamedAlthoughItAlsoFailedASearch() throws IOException {
    String state =
        """
        {"completed": true, "task": {"cancelled": true, "status": {"canceled": "by user request"}},
         "error": {"type": "search_phase_execution_exception", "reason": "", "phase": "fetch",
           "caused_by": {"type": "task_cancelled_exception", "reason": "request has been terminated"}}}
        """;
    proxy.faults =
        call ->
            call.method().equals("GET") && call.target().startsWith("/_tasks/")
                ? Proxy.reply(200, state)
                : null;
    assertThat(refusal(SLOW)).contains("could not copy orders: its task was cancelled");
  }

  @Test
  void indicesThatRepeatAnIdNeedNewOnes() throws IOException {
    fill("twin-1", 40);
    fill("twin-2", 40);
    assertThat(refusal(TWO.replace("orders", "twin-*"))).contains("repeat an _id", "'ids: auto'");
    run(TWO.replace("orders", "twin-*, ids: auto")).hasStatus(0);
    assertThat(indices()).allMatch(index -> documents(index) == 80);
  }

  @Test
  void whatCannotBeCopiedIsRefusedBeforeAnythingIsWritten() throws IOException {
    send("PUT", "/bare", "{'mappings':{'_source':{'enabled':false}}}");
    send("PUT", "/thin", "{'mappings':{'_source':{'excludes':['text']}}}");
    assertThat(refusal(TWO.replace("orders", "bare")))
        .contains("experiment.yaml, line 2: bare keeps no _source");
    assertThat(refusal(TWO.replace("orders", "thin")))
        .contains("thin leaves fields out of its _source");
    assertThat(refusal(TWO.replace("orders", "absent")))
        .contains("experiment.yaml, line 2", "no such index [absent]");
    assertThat(refusal(TWO.replace("user.name", "user.nmae"))).contains("user.nmae");
    assertThat(refusal(TWO.replace("shards: 3", "route_by: usr")))
        .contains("'route_by' names 'usr'");
    assertThat(proxy.calls).noneMatch(call -> call.method().equals("PUT"));
  }

  /** The nodes share this machine's disk, so the proxy says how full theirs is. */
  private void showFreeBytes(LongSupplier free) {
    proxy.faults =
        call ->
            !call.target().contains("/stats/fs")
                ? null
                : Proxy.edited(
                    real ->
                        real.replaceAll("(\"available_in_bytes\":)\\d+", "$1" + free.getAsLong()));
  }

  @Test
  void aFullDiskIsFoundBeforeTheCopyAndDuringIt() throws IOException {
    showFreeBytes(() -> 0);
    assertThat(refusal(TWO))
        .contains("Too little free disk", "writing 2 copies of orders may take");
    assertThat(proxy.calls).noneMatch(call -> call.method().equals("PUT"));

    showFreeBytes(() -> tasks().isEmpty() ? 1L << 50 : 0);
    assertThat(refusal(SLOW)).contains("is about to block all writes, so the copy was stopped");
  }

  @Test
  void aTaskWhoseIdWasLostIsStillCancelled() throws IOException {
    proxy.faults = call -> call.target().startsWith("/_reindex?") ? (client, real) -> false : null;
    assertThat(refusal(SLOW)).contains("does not answer");
    assertThat(proxy.calls).anyMatch(call -> call.target().matches("/_tasks/.+/_cancel"));
  }

  @Test
  void aTaskThatCannotBeCancelledIsListedWithItsIndex() throws IOException {
    whileCopying(() -> proxy.dropped = call -> call.target().startsWith("/_tasks"));
    try {
      assertThat(refusal(SLOW))
          .containsPattern("the task that fills shardbench-\\w+-source1-shop")
          .contains("its task may create it again");
    } finally {
      send("POST", "/_tasks/_cancel?actions=*reindex&wait_for_completion=true", "");
      send("DELETE", "/shardbench-*?expand_wildcards=all", "");
    }
  }

  @Test
  void ctrlCCancelsAThrottledTaskThatShowsItsProgress() throws Exception {
    try (Launched run = Launched.start(folder, Map.of(), "run", write(SLOW).toString())) {
      run.awaitLog(" of 3,000 documents, about ");
      assertThat(tasks()).isNotEmpty();
      run.interrupt();
      assertThat(run.log()).contains("interrupted").doesNotContain("\tat ");
    }
  }
}
