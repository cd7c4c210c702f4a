package dev.shardbench.workloads.targets.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.datasets.read.RecordLimits;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.workloads.answers.Completeness;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.ClusterConnection;
import dev.shardbench.workloads.http.Gateway;
import dev.shardbench.workloads.http.HttpConnection;
import dev.shardbench.workloads.operation.HttpCall;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.provision.ServerException;
import dev.shardbench.workloads.targets.ResponseTree;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.zip.GZIPOutputStream;
import org.apache.http.HttpEntity;
import org.jspecify.annotations.Nullable;

/**
 * Scrolls through a random share of the documents that a query finds, and saves the server's
 * responses.
 */
final class SampleScroll {
  private static final int MAX_PAGE_DOCUMENTS = 1000;
  private static final int PAGE_BYTES = 4 << 20;

  /** A page of several documents that is larger starts the scroll again, with smaller pages. */
  private static final int MAX_PAGE_BYTES = 8 * PAGE_BYTES;

  private static final int SHRINK_FACTOR = 8;
  private static final int PROBED_DOCUMENTS = 10;
  private static final Duration CLEAR_TIMEOUT = Duration.ofSeconds(15);

  /** A circuit breaker's status. */
  private static final int TOO_MANY_REQUESTS = 429;

  private final ExistingIndex index;
  private final ObjectNode body = ExistingIndex.searchBody();
  private int pageSize;
  private @Nullable String scrollId;

  /** Reads a few documents, to learn their size and what the server accepts. */
  SampleScroll(ExistingIndex index, JsonNode query, double share, boolean hasVectors) {
    this.index = index;
    if (hasVectors) {
      // From 9.2, Elasticsearch leaves them out otherwise. Before 8.19 it refuses the option.
      body.putObject("_source").put("exclude_vectors", false);
    }
    ObjectNode probe =
        body.deepCopy().put("size", PROBED_DOCUMENTS).put("terminate_after", MAX_PAGE_DOCUMENTS);
    scoreAtRandom(probe, query);
    int largest =
        index
            .search(
                probe,
                "exclude_vectors",
                () -> List.of(probe, body).forEach(each -> each.remove("_source")))
            .valueStream()
            .mapToInt(hit -> hit.toString().length())
            .max()
            .orElse(1);
    pageSize = Math.max(1, Math.min(MAX_PAGE_DOCUMENTS, PAGE_BYTES / largest));
    body.putArray("sort").add("_doc");
    if (share < 1) {
      // With no seed: a seed needs sequence numbers, which a time series may lack.
      scoreAtRandom(body.put("min_score", 1 - share), query);
    } else {
      body.set("query", query);
    }
  }

  private static void scoreAtRandom(ObjectNode search, JsonNode query) {
    ExistingIndex.scoreAtRandom(search);
    search.withObject("/query/function_score").set("query", query);
  }

  /**
   * Fills the file, compressed, and returns the number of documents. A page cannot be asked for
   * twice, so one that is too large or is lost starts the scroll again.
   */
  long saveTo(Path file, LongConsumer progress) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file));
          ClusterConnection connection = index.client().connect()) {
        return scroll(connection, out, progress);
      } catch (ServerException e) {
        if (e.status() == TOO_MANY_REQUESTS && pageSize > 1) {
          pageSize = Math.max(1, pageSize / SHRINK_FACTOR);
        } else if (!Gateway.awaitRetry(e.status(), attempt)) {
          throw e;
        }
      } finally {
        clear();
      }
    }
  }

  private long scroll(ClusterConnection connection, OutputStream out, LongConsumer progress)
      throws IOException {
    for (long count = 0; ; ) {
      if (Scratch.isJvmStopping()) {
        throw failure("interrupted", 0);
      }
      byte[] page = nextPage(connection);
      JsonNode hits = ResponseTree.parse(page).at("/hits/hits");
      if (hits.isEmpty()) {
        return count;
      }
      for (JsonNode hit : hits) {
        if (!hit.has("_source")) {
          throw failure(hit.path("_index").asText() + " keeps no _source", 0);
        }
      }
      out.write(page);
      out.write('\n');
      count += hits.size();
      progress.accept(count);
    }
  }

  private byte[] nextPage(ClusterConnection connection) {
    String path = scrollId == null ? index.path("/_search") : HttpCall.SCROLL_PATH;
    byte[] request =
        scrollId == null ? body.put("size", pageSize).toString().getBytes(UTF_8) : cursor();
    try {
      HttpConnection.Request page =
          new HttpConnection.Request("POST", path + "?scroll=2m", HttpConnection.JSON, request);
      return connection.use(node -> node.send(page, index.timeout(), this::whole));
    } catch (IOException e) {
      throw failure(String.valueOf(e.getMessage()), 0);
    }
  }

  private byte[] whole(int status, HttpEntity reply) throws IOException {
    int limit = pageSize > 1 ? MAX_PAGE_BYTES : Integer.MAX_VALUE;
    byte[] page = reply.getContent().readNBytes(limit);
    if (status == 200) {
      readScrollId(page);
    }
    if (page.length == limit) {
      throw failure("a page is too large", TOO_MANY_REQUESTS);
    }
    Optional<String> cause = Completeness.failure(page).map(Problem::message);
    if (status != 200 || cause.isPresent()) {
      throw failure("HTTP " + status + cause.map(text -> ", " + text).orElse(""), status);
    }
    return page;
  }

  /** A server writes it first, so a page that was cut short has it too. */
  private void readScrollId(byte[] page) throws IOException {
    try (JsonParser parser = RecordLimits.JSON.createParser(page)) {
      parser.nextToken();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        if (key.equals("_scroll_id")) {
          scrollId = parser.nextTextValue();
          return;
        }
        parser.nextToken();
        parser.skipChildren();
      }
    }
  }

  private byte[] cursor() {
    return body.objectNode().put("scroll_id", scrollId).toString().getBytes(UTF_8);
  }

  private void clear() {
    if (scrollId != null) {
      try {
        ClusterClient.Reply unused =
            index.client().attempt("DELETE", HttpCall.SCROLL_PATH, cursor(), CLEAR_TIMEOUT);
      } catch (ServerException unreachable) {
        // The scroll expires by itself, and the first failure is the one to report.
      }
      scrollId = null;
    }
  }

  private ServerException failure(String cause, int status) {
    return new ServerException("Cannot copy " + index.name() + ": " + cause, status);
  }
}
