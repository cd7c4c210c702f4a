package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.cluster.Distribution;
import dev.shardbench.workloads.cluster.Product;
import dev.shardbench.workloads.cluster.ServerSpec;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.LoginReader;
import dev.shardbench.workloads.config.ServerChoices;
import dev.shardbench.workloads.http.Login;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads where a variant's cluster comes from: a zip, a download, a home, an image or an address.
 */
record ClusterReader(ConfigNode variant, Product product, ServerChoices choices) {
  private static final List<String> LAUNCH_KEYS =
      List.of(
          "version",
          "distribution",
          "nodes",
          "heap",
          "java_home",
          "home",
          "launch",
          "image",
          "cpus");
  static final List<String> KEYS =
      Stream.of(LAUNCH_KEYS, LoginReader.KEYS, List.of("url", "cluster_settings"))
          .flatMap(List::stream)
          .toList();

  private static final String NEWER_JAVA = "SHARDBENCH_SERVER_JAVA_HOME";
  static final String LATEST = "latest";
  private static final Pattern VERSION = Pattern.compile("\\d{1,3}\\.\\d+\\.\\d+(-\\w+)?");
  private static final Pattern JAVA_VERSION = Pattern.compile("(?m)^JAVA_VERSION=\"(\\d{1,3})");

  ClusterReader(ConfigNode variant, ServerChoices choices) {
    this(variant, variant.get("target").constant(Product.class), choices);
  }

  ClusterSpec read() {
    Login login = LoginReader.read(variant::get);
    if (variant.get("url").isPresent()) {
      return existing(login);
    }
    if (variant.get("home").isPresent()) {
      return fromHome();
    }
    ConfigNode kind = variant.get("distribution");
    boolean full =
        kind.isPresent() && kind.oneOf("distribution", List.of("minimal", "full")).equals("full");
    if (choices.inDocker(variant.get("launch"), variant.get("image"), variant.get("cpus"))) {
      return inContainers();
    }
    String version = version();
    if (full) {
      Path java = variant.get("java_home").orNull(any -> javaFor(version));
      return spec(version, new ServerSpec.Download(java));
    }
    return spec(version, new ServerSpec.Processes(null, javaFor(version)));
  }

  private ClusterSpec existing(Login login) {
    variant.refusing(
        "is for a server that Shardbench starts, so it does not go with 'url'",
        LAUNCH_KEYS.toArray(String[]::new));
    ConfigNode settings = variant.get("cluster_settings");
    if (!settings.entries().isEmpty() && !choices.allowClusterSettings()) {
      throw settings.mistake(
          "this changes settings for every user of a cluster that Shardbench did not start. To allow that until the run ends, add --allow-cluster-settings");
    }
    List<URI> addresses =
        variant.get("url").someItems("an address or more").stream()
            .map(ClusterReader::address)
            .distinct()
            .toList();
    return new ClusterSpec.Existing(product, addresses, login);
  }

  private static URI address(ConfigNode url) {
    ExperimentException malformed = url.mistake("'url' takes an address such as https://host:9200");
    try {
      URI address = new URI(LoginReader.url(url).replaceFirst("/+$", ""));
      if (!address.toString().matches("https?://[^?#]+")
          || address.getHost() == null
          || address.getPort() > 65_535) {
        throw malformed;
      }
      return address;
    } catch (URISyntaxException e) {
      throw malformed;
    }
  }

  private ServerSpec fromHome() {
    variant.refusing(
        "does not go with 'home'", "version", "distribution", "launch", "image", "cpus");
    Path home = LoginReader.path(variant.get("home"));
    Pattern mainJar = Pattern.compile(product.program() + "-(" + VERSION + ")\\.jar");
    String jarName = "lib/" + product.program() + "-VERSION.jar";
    String notUnpacked = home + " is not an unpacked " + product.title() + ": it has no " + jarName;
    String version =
        Stream.of(Objects.requireNonNullElse(home.resolve("lib").toFile().list(), new String[0]))
            .map(mainJar::matcher)
            .filter(Matcher::matches)
            .map(jar -> jar.group(1))
            .findFirst()
            .orElseThrow(() -> variant.get("home").mistake(notUnpacked));
    Path java =
        Distribution.bundledJava(home)
            .filter(any -> !variant.get("java_home").isPresent())
            .orElseGet(() -> javaFor(version));
    return spec(version, new ServerSpec.Processes(home, java));
  }

  private ServerSpec inContainers() {
    if (choices.launch() == null) {
      variant.refusing("does not go with 'launch: docker': an image has its own JDK", "java_home");
    }
    String version = version();
    boolean open = product == Product.ELASTICSEARCH && !variant.get("version").isPresent();
    String image =
        Objects.requireNonNullElse(open ? choices.image() : null, product.officialImage(version));
    Double cpus = variant.get("cpus").orNull(ConfigNode::number);
    if (cpus != null && cpus < 0.01) {
      throw variant.get("cpus").expected("a number of processors, such as 2 or 0.5");
    }
    return spec(
        version, new ServerSpec.Containers(variant.get("image").or(image, ConfigNode::text), cpus));
  }

  private String version() {
    String version = variant.get("version").or(product.usualVersion(), ConfigNode::text);
    if (version.equals(LATEST)) {
      return product.newestVersion();
    }
    if (!VERSION.matcher(version).matches()) {
      String wanted = "a whole version, such as " + product.usualVersion() + ", or " + LATEST;
      throw variant.get("version").expected(wanted);
    }
    return version;
  }

  private Path javaFor(String version) {
    if (!product.needsNewestJava(version)) {
      return variant.get("java_home").or(ServerSpec.OWN_JAVA, LoginReader::path);
    }
    if (!isNewEnough(newerJava())) {
      String need = product.title() + " " + version + " needs a JDK " + Product.NEWEST_JAVA;
      String advice =
          "Name one with 'java_home' or the environment variable "
              + NEWER_JAVA
              + ", or use 'distribution: full', which has its own";
      throw variant.mistake(need + " or later, and " + newerJava() + " is none. " + advice);
    }
    return newerJava();
  }

  /** Only the newest servers get the variable's JDK: old ones would not start on it. */
  private Path newerJava() {
    String given = Objects.requireNonNullElse(System.getenv(NEWER_JAVA), "");
    Path usual = given.isEmpty() ? ServerSpec.OWN_JAVA : Path.of(given).toAbsolutePath();
    return variant.get("java_home").or(usual, LoginReader::path);
  }

  private boolean isNewEnough(Path javaHome) {
    try {
      Matcher version = JAVA_VERSION.matcher(Files.readString(javaHome.resolve("release")));
      return version.find() && Integer.parseInt(version.group(1)) >= Product.NEWEST_JAVA;
    } catch (IOException e) {
      throw variant.mistake(
          javaHome + " is not a JDK's folder. Check 'java_home' and " + NEWER_JAVA);
    }
  }

  private ServerSpec spec(String version, ServerSpec.Launch launch) {
    int usualNodes = Objects.requireNonNullElse(choices.nodes(), 1);
    int nodes = variant.get("nodes").wholeOr(usualNodes, 1, ServerChoices.MAX_NODES);
    if (variant.get("replicas").wholeOr(0, 0, 100) >= nodes) {
      throw variant.get("replicas").mistake("each replica needs a node of its own: raise 'nodes'");
    }
    long heap = variant.get("heap").or(ServerSpec.DEFAULT.heapBytes(), ConfigNode::heap);
    return new ServerSpec(product, version, nodes, heap, launch);
  }
}
