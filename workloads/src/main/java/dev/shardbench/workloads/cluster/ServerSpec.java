package dev.shardbench.workloads.cluster;

import java.nio.file.Path;

/** What makes two clusters different. Variants with equal specs share one cluster. */
public record ServerSpec(String version, int nodes, long heapBytes, Path javaHome) {
  public static final ServerSpec DEFAULT =
      new ServerSpec("8.19.21", 1, 2L << 30, Path.of(System.getProperty("java.home")));

  public String name() {
    return "Elasticsearch " + version;
  }

  int majorVersion() {
    return Integer.parseInt(version.substring(0, version.indexOf('.')));
  }
}
