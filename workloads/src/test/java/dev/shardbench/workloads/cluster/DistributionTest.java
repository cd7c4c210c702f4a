package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.shardbench.workloads.provision.Downloads;
import dev.shardbench.workloads.provision.ServerException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against a mirror on loopback, whose archives are tiny. */
class DistributionTest {
  @TempDir Path folder;
  private HttpServer mirror;
  private final List<String> calls = new CopyOnWriteArrayList<>();
  private final List<String> progress = new ArrayList<>();
  private volatile byte[] archive;
  private volatile String hash;
  private volatile int missingBytes;

  @BeforeEach
  void start() throws IOException {
    mirror = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    mirror.createContext(
        "/m/downloads/elasticsearch/",
        call -> {
          try (call) {
            calls.add(call.getRequestHeaders().getFirst("Authorization"));
            boolean isHash = call.getRequestURI().getPath().endsWith(".sha512");
            byte[] body = isHash ? (hash + "  name\n").getBytes(UTF_8) : archive;
            call.sendResponseHeaders(200, body.length + (isHash ? 0 : missingBytes));
            call.getResponseBody().write(body);
          }
        });
    mirror.start();
  }

  @AfterEach
  void stop() {
    mirror.stop(0);
  }

  /** Each entry is a name, or a link written as NAME>TARGET. */
  private void publish(String entries) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(bytes))) {
      for (String written : entries.split(" ", -1)) {
        String[] parts = written.split(">", -1);
        TarArchiveEntry entry =
            new TarArchiveEntry(
                parts[0],
                parts.length == 1 ? TarConstants.LF_NORMAL : TarConstants.LF_SYMLINK,
                true);
        entry.setLinkName(parts.length == 1 ? "" : parts[1]);
        entry.setMode(0755);
        tar.putArchiveEntry(entry);
        tar.closeArchiveEntry();
      }
    }
    archive = bytes.toByteArray();
    hash = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-512").digest(archive));
  }

  private Path home(Product product) {
    return new Distribution(
            product,
            "8.19.21",
            Map.of(
                Distribution.MIRROR,
                "http://me:hush@127.0.0.1:" + mirror.getAddress().getPort() + "/m/",
                Downloads.CACHE,
                folder.resolve("cache").toString()),
            progress::add)
        .home();
  }

  private void assertRefused(String cause) throws IOException {
    assertThatThrownBy(() -> home(Product.ELASTICSEARCH))
        .isInstanceOf(ServerException.class)
        .hasMessageContaining(cause)
        .hasMessageNotContaining("hush");
    try (Stream<Path> left = Files.walk(folder)) {
      assertThat(left.map(folder::relativize).map(Path::toString))
          .containsOnly("", "cache", "cache/127.0.0.1");
    }
  }

  @Test
  void itIsDownloadedOnce() throws Exception {
    publish("es/bin/elasticsearch es/jdk/legal/a/LICENSE es/jdk/legal/b/LICENSE>../a/LICENSE");

    Path home = home(Product.ELASTICSEARCH);

    assertThat(home.resolve("bin/elasticsearch")).isExecutable();
    assertThat(home.resolve("jdk/legal/b/LICENSE")).isSymbolicLink().isRegularFile();
    assertThat(home(Product.ELASTICSEARCH)).isEqualTo(home);
    assertThat(calls).containsExactly("Basic bWU6aHVzaA==", "Basic bWU6aHVzaA==");
    assertThat(progress.toString())
        .contains("Downloading Elasticsearch 8.19.21")
        .doesNotContain("hush");
  }

  @Test
  void aWrongHashACutDownloadAndAMissingVersionAreRefused() throws Exception {
    publish("es/a");
    missingBytes = 9;
    assertRefused("cut short");
    missingBytes = 0;
    hash = "0".repeat(128);
    assertRefused("SHA-512");
    assertThatThrownBy(() -> home(Product.OPENSEARCH))
        .hasMessageContainingAll("/releases/bundle/opensearch/8.19.21/", "HTTP 404");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"es/../../../../x", "/es/x", "es/a>../..", "es/a>/", "es/b/c>.. es/d>b/c/.."})
  void anEntryThatLeavesItsFolderIsRefused(String entries) throws Exception {
    publish("es/first " + entries);

    assertRefused("leads outside");
  }
}
