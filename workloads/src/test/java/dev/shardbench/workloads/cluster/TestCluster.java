package dev.shardbench.workloads.cluster;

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
}
