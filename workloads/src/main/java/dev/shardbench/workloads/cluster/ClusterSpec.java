package dev.shardbench.workloads.cluster;

import dev.shardbench.workloads.http.Login;
import java.net.URI;

/** Where a cluster comes from. Variants with equal specs share one cluster. */
public sealed interface ClusterSpec permits ServerSpec, ClusterSpec.Existing {
  /** What messages call it. */
  String name();

  /** A cluster that somebody else runs. */
  record Existing(Product product, URI address, Login login) implements ClusterSpec {
    @Override
    public String name() {
      return product.title() + " at " + address;
    }
  }
}
