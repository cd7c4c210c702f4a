package dev.shardbench.workloads.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;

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

  /** Sends bulk lines that must all succeed, and makes them searchable. */
  public static void bulk(String path, CharSequence lines) {
    JsonNode reply =
        get().client().send("POST", path + "/_bulk?refresh=true", lines.toString().getBytes(UTF_8));
    assertThat(reply.findValues("error")).isEmpty();
  }

  public static void delete(String indices) {
    get().client().send("DELETE", "/" + indices, new byte[0]);
  }
}
