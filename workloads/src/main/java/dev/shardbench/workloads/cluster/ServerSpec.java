package dev.shardbench.workloads.cluster;

/** What makes two clusters different. Variants with equal specs share one cluster. */
public record ServerSpec(String version, int nodes, String heap, String javaHome) {
  public static final ServerSpec DEFAULT =
      new ServerSpec("8.19.21", 1, "2g", System.getProperty("java.home"));

  public String name() {
    return "Elasticsearch " + version;
  }

  int majorVersion() {
    return Integer.parseInt(version.substring(0, version.indexOf('.')));
  }
}
