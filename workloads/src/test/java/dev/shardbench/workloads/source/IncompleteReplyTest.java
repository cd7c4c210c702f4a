package dev.shardbench.workloads.source;

import static dev.shardbench.workloads.source.Store.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shardbench.engine.SearchResult;
import dev.shardbench.engine.join.cluster.Coordinator;
import dev.shardbench.engine.source.Read;
import dev.shardbench.engine.source.ReadCounters;
import dev.shardbench.engine.source.SearchSource;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.cluster.ClusterClient;
import dev.shardbench.workloads.cluster.TestCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A real server's replies to searches, spoilt on their way to a source or to the coordinator. */
class IncompleteReplyTest {
  private static final String INDEX = "source-spoilt";

  private HttpServer proxy;
  private SearchSource source;
  private volatile UnaryOperator<String> change = UnaryOperator.identity();
  private volatile boolean compress;

  @BeforeEach
  void start() throws IOException {
    Store.ELASTICSEARCH.with(INDEX, Store.dataset("n:long", List.of(json("{'n':7}"))));
    proxy = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    proxy.createContext("/", this::forward);
    proxy.start();
    String url = "http://127.0.0.1:" + proxy.getAddress().getPort();
    source = SourceAddress.of("events", SourceAddress.Kind.ELASTICSEARCH, url).openCluster(null);
  }

  @AfterEach
  void stop() {
    source.close();
    proxy.stop(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"skipped", "partial", "failed"})
  void aClusterThatDidNotAnswerFailsTheCall(String state) {
    change = reply -> "{\"_clusters\":{\"total\":2,\"" + state + "\":1}," + reply.substring(1);
    assertBothFail("_clusters has 1 " + state);
  }

  @Test
  void clustersThatAllAnsweredDoNot() {
    change =
        reply ->
            "{\"_clusters\":{\"total\":2,\"successful\":2,\"skipped\":0}," + reply.substring(1);
    assertThat(read()).containsExactly(List.of(List.of(7L)));
    assertThat(Store.parse(search().response()).at("/hits/hits/0/_source/n").asInt()).isEqualTo(7);
  }

  @Test
  void aReplyThatIsCutShortFailsTheCall() {
    change = reply -> reply.substring(0, reply.length() - 1);
    assertBothFail("cut short");
    change = reply -> "";
    assertBothFail("cut short");
  }

  @Test
  void aCompressedReplyIsNamed() {
    compress = true;
    assertBothFail("came compressed as gzip");
  }

  private void assertBothFail(String cause) {
    assertThatThrownBy(this::read).isInstanceOf(SourceException.class).hasMessageContaining(cause);
    assertThatThrownBy(this::search)
        .isInstanceOf(SourceException.class)
        .hasMessageContaining(cause);
  }

  private List<List<List<Object>>> read() {
    return Store.rows(source, Read.of(INDEX, List.of("n")), new ReadCounters());
  }

  private SearchResult search() {
    return new Coordinator(source, Map.of(), 1).search(INDEX, null, "{}".getBytes(UTF_8));
  }

  private void forward(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] request = exchange.getRequestBody().readAllBytes();
      String target = exchange.getRequestURI().toString();
      ClusterClient client = TestCluster.get().client();
      String reply =
          (request.length == 0
                  ? client.get(target)
                  : client.send(exchange.getRequestMethod(), target, Store.parse(request)))
              .toString();
      boolean search = target.contains("/_search?");
      if (search && compress) {
        exchange.getResponseHeaders().add("Content-Encoding", "gzip");
      }
      exchange.sendResponseHeaders(200, 0);
      try (OutputStream body =
          search && compress
              ? new GZIPOutputStream(exchange.getResponseBody())
              : exchange.getResponseBody()) {
        body.write((search ? change.apply(reply) : reply).getBytes(UTF_8));
      }
    }
  }
}
