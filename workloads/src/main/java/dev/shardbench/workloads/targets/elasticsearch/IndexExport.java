package dev.shardbench.workloads.targets.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.cluster.Product;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ServerChoices;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.operation.HttpCall;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.ResponseTree;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * Copies the definition of an index on a running cluster, and a random sample of its documents. It
 * only reads.
 */
public final class IndexExport implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(5);
  private static final int PAGE = 1000;
  private static final String KEPT =
      "_scroll_id,error,timed_out,_shards,_clusters,hits.hits._index,hits.hits._id,hits.hits._routing,hits.hits._source";

  private final Product product;
  private final ExistingCluster cluster;
  private final ExistingIndex index;

  /** {@code variant} has the keys of a variant at a {@code url}. */
  public IndexExport(ConfigNode variant, String name) {
    ClusterSpec spec = new ClusterReader(variant, ServerChoices.NONE).read();
    cluster = ExistingCluster.reach((ClusterSpec.Existing) spec);
    index = new ExistingIndex(cluster.client(), name, TIMEOUT);
    // Elasticsearch had no such versions with the calls that are made here.
    boolean isOpenSearch = cluster.version().orElse("").matches("[1-3]\\..*");
    product = isOpenSearch ? Product.OPENSEARCH : Product.ELASTICSEARCH;
  }

  public String target() {
    return product.program();
  }

  /** Its version, if that is known and is not the one that a variant gets anyway. */
  public Optional<String> otherVersion() {
    return cluster.version().filter(version -> !version.equals(product.usualVersion()));
  }

  /** As {@code GET index} prints it. Of several indices, the newest stands for all. */
  public JsonNode definition() {
    Comparator<JsonNode> byCreation =
        Comparator.comparingLong(each -> each.at("/settings/index/creation_date").asLong());
    JsonNode all = index.read("GET", "", "");
    Map.Entry<String, JsonNode> newest =
        all.propertyStream()
            .max(Map.Entry.comparingByValue(byCreation))
            .orElseThrow(index::missing);
    return JsonNodeFactory.instance.objectNode().set(newest.getKey(), newest.getValue());
  }

  public long documents() {
    return index.documents();
  }

  /**
   * Writes each document with this chance, in search responses as the server sent them. Returns how
   * many.
   */
  public long sample(double share, OutputStream out, LongConsumer progress) throws IOException {
    ObjectNode body = JsonNodeFactory.instance.objectNode().put("size", PAGE);
    body.putArray("sort").add("_doc");
    if (share < 1) {
      body.put("min_score", 1 - share)
          .putObject("query")
          .putObject("function_score")
          .put("boost_mode", "replace")
          .putObject("random_score")
          .put("seed", 1)
          .put("field", "_seq_no");
    }
    ObjectNode cursor = body.objectNode();
    long count = 0;
    try (HttpConnection connection = cluster.client().connect()) {
      for (String path = index.path("/_search"); ; path = HttpCall.SCROLL_PATH) {
        byte[] request = (cursor.isEmpty() ? body : cursor).toString().getBytes(UTF_8);
        HttpConnection.Reply reply =
            connection.send("POST", path + "?scroll=2m&filter_path=" + KEPT, request, TIMEOUT);
        JsonNode page = whole(reply);
        cursor.set("scroll_id", page.path("_scroll_id"));
        JsonNode hits = page.at("/hits/hits");
        if (hits.isEmpty()) {
          return count;
        }
        if (!hits.get(0).has("_source")) {
          throw new ServerException(
              index.name() + " keeps no _source, so its documents cannot be copied");
        }
        out.write(reply.body());
        out.write('\n');
        count += hits.size();
        progress.accept(count);
      }
    } finally {
      if (cursor.path("scroll_id").isTextual()) {
        byte[] request = cursor.toString().getBytes(UTF_8);
        ClusterClient.Reply unused =
            cluster.client().attempt("DELETE", HttpCall.SCROLL_PATH, request, TIMEOUT);
      }
    }
  }

  private JsonNode whole(HttpConnection.Reply reply) {
    Optional<String> failure = Completeness.failure(reply.body()).map(Problem::message);
    if (reply.status() != 200 || failure.isPresent()) {
      String status = "HTTP " + reply.status() + failure.map(cause -> ", " + cause).orElse("");
      throw new ServerException("Cannot copy " + index.name() + ": " + status);
    }
    return ResponseTree.parse(reply.body());
  }

  @Override
  public void close() {
    cluster.close();
  }
}
