package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;

/**
 * One real Elasticsearch for all the tests of this JVM, which stops with it. Tests use index names
 * of their own, and restore any cluster setting that they change.
 */
public final class TestCluster {
  private static LocalCluster cluster;

  private TestCluster() {}

  public static synchronized LocalCluster get() {
    if (cluster == null) {
      cluster = LocalCluster.start(ServerSpec.DEFAULT);
    }
    return cluster;
  }

  /** An OpenSearch 3 for the caller to close. The test is skipped where no JDK 21 is named. */
  public static LocalCluster startOpenSearch() {
    String java = System.getenv("SHARDBENCH_SERVER_JAVA_HOME");
    assumeTrue(
        java != null || Boolean.getBoolean("shardbench.requireServers"),
        "SHARDBENCH_SERVER_JAVA_HOME names no JDK 21");
    return LocalCluster.start(
        new ServerSpec(
            Product.OPENSEARCH,
            "3.5.0",
            1,
            1L << 30,
            new ServerSpec.Processes(null, Path.of(java))));
  }

  /** Sends bulk lines that must all succeed, and makes them searchable. */
  public static void bulk(String path, CharSequence lines) {
    bulk(get().client(), path, lines);
  }

  public static void bulk(ClusterClient server, String path, CharSequence lines) {
    JsonNode reply =
        server.send("POST", path + "/_bulk?refresh=true", lines.toString().getBytes(UTF_8));
    assertThat(reply.findValues("error")).isEmpty();
  }

  public static void delete(String indices) {
    get().client().send("DELETE", "/" + indices, new byte[0]);
  }
}
