package dev.shardbench.workloads.targets.elasticsearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.workloads.cluster.ClusterSpec;
import dev.shardbench.workloads.cluster.ExistingCluster;
import dev.shardbench.workloads.config.ConfigNode;
import dev.shardbench.workloads.config.ServerChoices;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.LongConsumer;

/** Reads the definition of an index on a running cluster, and a random sample of its documents. */
public final class IndexExport implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofMinutes(5);

  private final ExistingCluster cluster;
  private final ExistingIndex index;
  private final IndexDefinitions definitions;

  /** {@code variant} has the keys of a variant at a {@code url}. */
  public IndexExport(ConfigNode variant, String name) {
    ClusterSpec spec = new ClusterReader(variant, ServerChoices.NONE).read();
    cluster = ExistingCluster.reach((ClusterSpec.Existing) spec);
    index = new ExistingIndex(cluster.client(), name, TIMEOUT);
    try {
      definitions = new IndexDefinitions(index.read("GET", "", ""));
      if (definitions.byIndex().isEmpty()) {
        throw index.missing();
      }
    } catch (RuntimeException e) {
      cluster.close();
      throw e;
    }
  }

  public ServerVersion server() {
    return ServerVersion.of(cluster.versions(), definitions.created());
  }

  /** As {@code GET index} prints one index. */
  public JsonNode definition() {
    return definitions.merged(index.name());
  }

  public long documents() {
    return index.documents();
  }

  /** Writes each document with this chance into the file, and returns how many. */
  public long sample(double share, Path file, LongConsumer progress) throws IOException {
    return new SampleScroll(index, share, definitions.haveVectors()).saveTo(file, progress);
  }

  @Override
  public void close() {
    cluster.close();
  }
}
