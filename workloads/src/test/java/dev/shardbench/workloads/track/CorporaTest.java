package dev.shardbench.workloads.track;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.shardbench.datasets.DataSpec;
import dev.shardbench.datasets.Origin;
import dev.shardbench.workloads.provision.Downloads;
import dev.shardbench.workloads.provision.ServerException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a mirror on loopback. */
class CorporaTest {
  private static final byte[] CONTENT =
      "{\"n\": 1}\n".repeat(20_000).getBytes(StandardCharsets.UTF_8);

  @TempDir Path folder;
  private HttpServer mirror;
  private final List<String> asked = new CopyOnWriteArrayList<>();
  private final List<String> progress = new ArrayList<>();
  private volatile int mostBytes = Integer.MAX_VALUE;
  private volatile boolean heedsRanges = true;

  @BeforeEach
  void start() throws IOException {
    mirror = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    mirror.createContext("/corpus/documents", this::serve);
    mirror.start();
  }

  @AfterEach
  void stop() {
    mirror.stop(0);
  }

  private void serve(HttpExchange call) throws IOException {
    String range = call.getRequestHeaders().getFirst("Range");
    asked.add(call.getRequestURI().getPath() + (range == null ? "" : " " + range));
    int from = range == null || !heedsRanges ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
    call.sendResponseHeaders(from == 0 ? 200 : 206, CONTENT.length - from);
    call.getResponseBody().write(CONTENT, from, Math.min(mostBytes, CONTENT.length - from));
    call.getResponseBody().flush();
    // Closing it short of its length breaks the connection.
    call.getResponseBody().close();
  }

  private DataSpec corpus(long bytes, boolean test, String... names) {
    URI url = URI.create("http://127.0.0.1:" + mirror.getAddress().getPort() + "/corpus");
    List<Origin.Corpus.Part> parts =
        Stream.of(names)
            .map(
                name ->
                    new Origin.Corpus.Part(
                        name, "logs", folder.resolve("track"), url, 20_000, bytes, CONTENT.length))
            .toList();
    return new DataSpec(
        new Origin.Corpus(parts, List.of(), test), null, 30_000, 1, null, 0, false, List.of());
  }

  private Corpora corpora() {
    return new Corpora(
        Map.of(
            Downloads.CACHE,
            folder + "/cache",
            "RALLY_HOME",
            folder.toString(),
            "BENCHMARK_HOME",
            folder.toString()),
        progress::add);
  }

  private List<Path> fetch(DataSpec spec) {
    return ((Origin.File) corpora().fetch(spec).origin()).paths();
  }

  @Test
  void downloadsOnceAndOnlyWhatTheLimitNeeds() {
    DataSpec spec =
        corpus(CONTENT.length, false, "documents-a.json", "documents-b.json", "documents-c.json");
    assertThat(corpora().describe(spec))
        .hasSize(2)
        .allMatch(line -> line.startsWith("downloads 0.2 MB from http://127.0.0.1"));
    assertThat(asked).isEmpty();
    assertThat(fetch(spec))
        .hasSize(2)
        .allSatisfy(file -> assertThat(file).hasBinaryContent(CONTENT))
        .isEqualTo(fetch(spec));
    assertThat(asked).containsExactly("/corpus/documents-a.json", "/corpus/documents-b.json");
    assertThat(progress).first().asString().startsWith("Downloading http://127.0.0.1");
    assertThat(corpora().describe(spec)).allMatch(line -> line.startsWith("reads "));
  }

  @Test
  void goesOnFromWhereAConnectionBroke() {
    mostBytes = 70_000;
    assertThat(fetch(corpus(CONTENT.length, false, "documents.json")).get(0))
        .hasBinaryContent(CONTENT);
    assertThat(asked)
        .containsExactly(
            "/corpus/documents.json",
            "/corpus/documents.json bytes=70000-",
            "/corpus/documents.json bytes=140000-");
  }

  @Test
  void givesUpWithoutProgressAndStartsAgainWhereRangesAreNotHeeded() {
    DataSpec spec = corpus(CONTENT.length, false, "documents.json");
    mostBytes = 70_000;
    heedsRanges = false;
    assertThatThrownBy(() -> fetch(spec))
        .isInstanceOf(ServerException.class)
        .hasMessageContainingAll("cut short", "Run again");
    mostBytes = Integer.MAX_VALUE;
    assertThat(fetch(spec).get(0)).hasBinaryContent(CONTENT);
  }

  @Test
  void refusesAFileOfAnotherSizeAndOneThatIsNotThere() throws IOException {
    assertThatThrownBy(() -> fetch(corpus(7, false, "documents.json")))
        .hasMessageContaining("it has 180,000 bytes, and should have 7");
    assertThatThrownBy(() -> fetch(corpus(7, false, "other.json")))
        .hasMessageContainingAll("other.json", "HTTP 404");
    Files.writeString(
        Files.createDirectory(folder.resolve("track")).resolve("documents.json"), "{}");
    assertThatThrownBy(() -> fetch(corpus(7, false, "documents.json.bz2")))
        .hasMessageContaining("it has 2 bytes");
  }

  @Test
  void takesRallysOwnCopyAndTheTestCorpus() throws IOException {
    Path own =
        Files.write(
            Files.createDirectories(folder.resolve(".rally/benchmarks/data/logs"))
                .resolve("documents.json"),
            CONTENT);
    assertThat(fetch(corpus(7, false, "documents.json.bz2"))).containsExactly(own);
    assertThat(fetch(corpus(7, true, "documents.json.bz2"))).hasSize(1);
    assertThat(asked).containsExactly("/corpus/documents-1k.json.bz2");
  }
}
