package dev.shardbench.workloads.cluster;

import dev.shardbench.workloads.http.Login;
import java.net.URI;
import java.util.List;

/** Where a cluster comes from. Variants with equal specs share one cluster. */
public sealed interface ClusterSpec permits ServerSpec, ClusterSpec.Existing {
  /** What messages call it. */
  String name();

  /** A cluster that somebody else runs. */
  record Existing(Product product, List<URI> addresses, Login login) implements ClusterSpec {
    /** The first, by which it is known. */
    public URI address() {
      return addresses.get(0);
    }

    @Override
    public String name() {
      return product.title() + " at " + address();
    }
  }
}
