package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.Origin;
import dev.shardbench.reports.run.IndexLayout;
import dev.shardbench.workloads.http.Login;
import dev.shardbench.workloads.targets.IndexPlan;
import dev.shardbench.workloads.targets.elasticsearch.ClusterLoader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExistingClusterTest {
  private static final byte[] NOTHING = new byte[0];

  private final List<ExistingCluster> reached = new ArrayList<>();
  private final ClusterClient owner = TestCluster.get().client();

  @TempDir Path folder;

  @Test
  void anIndexWithTheVeryNameThatWeChoseIsNotOursToDelete() throws IOException {
    String theirs;
    try (ExistingCluster cluster = reach(TestCluster.get().address())) {
      theirs = cluster.indexPrefix() + "taken";
      owner.send("PUT", "/" + theirs, NOTHING);
      ClusterLoader.load(cluster, plan("free", 1), cluster.indexPrefix(), false);
      assertThatThrownBy(
              () -> ClusterLoader.load(cluster, plan("taken", 1), cluster.indexPrefix(), false))
          .hasMessageContaining("already exists");
    }
    assertThat(owner.get("/shardbench-*").fieldNames()).toIterable().containsExactly(theirs);
    assertThat(reached.get(0).leftovers()).isEmpty();
    owner.send("DELETE", "/" + theirs, NOTHING);
  }

  @Test
  void stoppingInTheMiddleOfALoadLeavesNoIndex() throws IOException {
    IndexPlan plan = plan("large", 50_000);
    ExistingCluster cluster = reach(TestCluster.get().address());
    String ours = "/" + cluster.indexPrefix() + "*";
    CompletableFuture<?> loading =
        CompletableFuture.runAsync(
            () -> ClusterLoader.load(cluster, plan, cluster.indexPrefix(), false));
    while (!loading.isDone()
        && owner.get(ours + "/_stats/indexing").at("/_all/total/indexing/index_total").asInt()
            == 0) {
      Thread.onSpinWait();
    }
    cluster.close();
    assertThatThrownBy(loading::join).isInstanceOf(CompletionException.class);
    assertThat(owner.get(ours)).isEmpty();
  }

  @Test
  void aTransientSettingIsOverriddenAndRestored() {
    owner.send(
        "PUT",
        "/_cluster/settings",
        "{\"transient\": {\"search.max_buckets\": 70000}}".getBytes(UTF_8));
    try (ExistingCluster cluster = reach(TestCluster.get().address())) {
      cluster.client().useSettings(Map.of("search.max_buckets", IntNode.valueOf(9)));
      assertThat(owner.get("/_cluster/settings").findValuesAsText("max_buckets"))
          .containsExactly("9");
      assertThatThrownBy(() -> cluster.client().useSettings(Map.of("no.such", IntNode.valueOf(1))))
          .hasMessageContaining("no.such");
    }
    JsonNode after = owner.get("/_cluster/settings");
    owner.send(
        "PUT",
        "/_cluster/settings",
        "{\"transient\": {\"search.max_buckets\": null}}".getBytes(UTF_8));
    assertThat(after.at("/transient/search/max_buckets").asInt()).isEqualTo(70_000);
    assertThat(after.path("persistent")).isEmpty();
    assertThat(reached.get(0).leftovers()).isEmpty();
  }

  /** The proxy turns away the first bulk whole, and all but one document of the second. */
  @Test
  void whatAnOverloadedServerTurnsAwayIsSentAgain() throws IOException {
    List<Long> bulkLines = new CopyOnWriteArrayList<>();
    HttpServer proxy =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    proxy.createContext(
        "/behind/",
        call -> {
          String path = call.getRequestURI().toString().substring("/behind".length());
          String body = new String(call.getRequestBody().readAllBytes(), UTF_8);
          boolean bulk = path.contains("_bulk") && bulkLines.add(body.lines().count());
          if (bulk && bulkLines.size() == 1) {
            reply(call, 429, "Too many requests");
          } else if (bulk && bulkLines.size() == 2) {
            owner.send(
                "POST",
                path,
                body.lines().limit(2).collect(Collectors.joining("\n", "", "\n")).getBytes(UTF_8));
            String refused =
                ", {\"index\": {\"status\": 429, \"error\": {\"reason\": \"queue full\"}}}";
            reply(
                call,
                200,
                "{\"items\": [{\"index\": {\"status\": 201}}" + refused.repeat(2) + "]}");
          } else {
            reply(
                call,
                200,
                owner.send(call.getRequestMethod(), path, body.getBytes(UTF_8)).toString());
          }
        });
    proxy.start();
    try (ExistingCluster cluster =
        reach(URI.create("http://127.0.0.1:" + proxy.getAddress().getPort() + "/behind"))) {
      IndexLayout layout =
          ClusterLoader.load(cluster, plan("retried", 3), cluster.indexPrefix(), false);
      assertThat(layout.shards().get(0).documents()).isEqualTo(3);
      assertThat(bulkLines).containsExactly(6L, 6L, 4L);
    } finally {
      proxy.stop(0);
    }
  }

  private static void reply(HttpExchange call, int status, String text) throws IOException {
    try (call) {
      call.getResponseHeaders().add("Content-Type", "application/json");
      call.sendResponseHeaders(status, 0);
      call.getResponseBody().write(text.getBytes(UTF_8));
    }
  }

  private ExistingCluster reach(URI address) {
    ExistingCluster cluster =
        ExistingCluster.reach(
            new ClusterSpec.Existing(Product.ELASTICSEARCH, List.of(address), Login.NONE));
    reached.add(cluster);
    return cluster;
  }

  private IndexPlan plan(String name, int copies) throws IOException {
    Origin one =
        new Origin.Inline(
            List.of(JsonNodeFactory.instance.objectNode().put("text", "word ".repeat(60))));
    Dataset data =
        Dataset.prepare(
            new DataSpec(one, null, DataSpec.NO_LIMIT, copies, null, 0, false, List.of()),
            1,
            Files.createDirectory(folder.resolve(name)));
    return new IndexPlan(name, data, 1, 1, 0, null, Map.of(), Map.of());
  }
}
