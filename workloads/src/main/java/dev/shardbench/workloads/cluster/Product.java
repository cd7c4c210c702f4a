package dev.shardbench.workloads.cluster;

import dev.shardbench.workloads.provision.ServerException;
import java.util.Locale;

/** The servers that speak the search API, and the few names in which they differ. */
public enum Product {
  ELASTICSEARCH(
      "Elasticsearch", "ES", "docker.elastic.co/elasticsearch/elasticsearch", "8.19.21", "9.5.3"),
  OPENSEARCH("OpenSearch", "OPENSEARCH", "opensearchproject/opensearch", "2.19.6", "3.5.0");

  /** What the newest versions need. */
  public static final int NEWEST_JAVA = 21;

  private final String title;
  private final String variablePrefix;
  private final String repository;
  private final String usualVersion;
  private final String newestVersion;

  Product(
      String title,
      String variablePrefix,
      String repository,
      String usualVersion,
      String newestVersion) {
    this.title = title;
    this.variablePrefix = variablePrefix;
    this.repository = repository;
    this.usualVersion = usualVersion;
    this.newestVersion = newestVersion;
  }

  /** Elasticsearch's versions below 4 have none of the calls that are made here. */
  public static Product of(String version) {
    return major(version) < 4 ? OPENSEARCH : ELASTICSEARCH;
  }

  public String title() {
    return title;
  }

  /** The newest known version that runs on Java 17. */
  public String usualVersion() {
    return usualVersion;
  }

  public String newestVersion() {
    return newestVersion;
  }

  public boolean needsNewestJava(String version) {
    return major(version) >= major(newestVersion);
  }

  public String officialImage(String version) {
    return repository + ":" + version;
  }

  /** The name of its start script, its main jar and its configuration file. */
  public String program() {
    return name().toLowerCase(Locale.ROOT);
  }

  String zip(String version) {
    return "org." + program() + ".distribution.integ-test-zip:" + program() + ":zip:" + version;
  }

  String downloadHost() {
    return this == ELASTICSEARCH
        ? "https://artifacts.elastic.co"
        : "https://artifacts.opensearch.org";
  }

  /** Of the whole distribution on that host, for the JVM's names of a system and a processor. */
  String archivePath(String version, String system, String processor) {
    boolean arm = processor.equals("aarch64");
    boolean mac = system.startsWith("Mac");
    if (!(system.equals("Linux") || (mac && this == ELASTICSEARCH))
        || !(arm || processor.matches("amd64|x86_64"))) {
      String failure = title + " has no whole distribution for " + system + " on " + processor;
      throw new ServerException(failure + ". Use 'home' or 'launch: docker'");
    }
    if (this == ELASTICSEARCH) {
      String platform = (mac ? "-darwin-" : "-linux-") + (arm ? "aarch64" : "x86_64");
      return "/downloads/elasticsearch/elasticsearch-" + version + platform + ".tar.gz";
    }
    String file = "opensearch-" + version + "-linux-" + (arm ? "arm64" : "x64") + ".tar.gz";
    return "/releases/bundle/opensearch/" + version + "/" + file;
  }

  String variable(String name) {
    return variablePrefix + "_" + name;
  }

  static int major(String version) {
    return Integer.parseInt(version.substring(0, version.indexOf('.')));
  }
}
