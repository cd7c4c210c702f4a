package dev.shardbench.workloads.targets.elasticsearch;

import dev.shardbench.workloads.cluster.Product;
import java.lang.module.ModuleDescriptor;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The server that stands for a cluster in an experiment.
 *
 * @param doubt why the cluster may be another, as a sentence
 */
public record ServerVersion(Product product, String version, @Nullable String doubt) {
  public static final ServerVersion USUAL = of(Product.ELASTICSEARCH.usualVersion());

  private static final Pattern RELEASE = Pattern.compile("\\d{1,3}\\.\\d{1,3}\\.\\d{1,3}");

  /** OpenSearch sets this bit in the number of the version that created an index. */
  private static final long OPENSEARCH_BIT = 1 << 27;

  private static final long PER_MAJOR_VERSION = 1_000_000;

  private static ServerVersion of(String version) {
    return new ServerVersion(Product.of(version), version, null);
  }

  /** A whole version of either product, or the latest of this one. */
  public Optional<ServerVersion> other(String written) {
    return Optional.of(written.equals(ClusterReader.LATEST) ? product.newestVersion() : written)
        .filter(RELEASE.asMatchPredicate())
        .map(ServerVersion::of);
  }

  /**
   * @param versions those of a cluster's nodes
   * @param created the highest {@code index.version.created} of its indices, or 0
   */
  static ServerVersion of(List<String> versions, long created) {
    Optional<ServerVersion> oldest =
        versions.stream()
            .flatMap(version -> RELEASE.matcher(version).results().limit(1))
            .map(MatchResult::group)
            .min(Comparator.comparing(ModuleDescriptor.Version::parse))
            .map(ServerVersion::of);
    if (oldest.isPresent()) {
      return versions.equals(List.of(oldest.get().version()))
          ? oldest.get()
          : oldest.get().assumed("The cluster's nodes run " + String.join(" and ", versions));
    }
    Product product = (created & OPENSEARCH_BIT) == 0 ? Product.ELASTICSEARCH : Product.OPENSEARCH;
    long major = (created & ~OPENSEARCH_BIT) / PER_MAJOR_VERSION;
    boolean recent = product.needsNewestJava(major + ".");
    String hint = created == 0 ? "" : ". The index was created by " + product.title() + " " + major;
    return of(recent ? product.newestVersion() : product.usualVersion())
        .assumed(
            "Cannot read the cluster's product and version: the login lacks the cluster privilege 'monitor', or the cluster is serverless"
                + hint);
  }

  private ServerVersion assumed(String cause) {
    String advice = " is assumed: correct 'target' and 'version' if that is wrong.";
    return new ServerVersion(product, version, cause + ". " + name() + advice);
  }

  public String name() {
    return product.title() + " " + version;
  }
}
