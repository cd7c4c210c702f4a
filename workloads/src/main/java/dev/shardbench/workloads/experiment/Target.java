package dev.shardbench.workloads.experiment;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.engine.select.Model;
import dev.shardbench.engine.select.Strategy;
import dev.shardbench.workloads.cluster.ClusterSpec;
import java.util.Map;

/** What answers a variant's requests. */
public sealed interface Target {
  /** The heap of a JVM that runs our own code, unless the variant sets it. */
  long DEFAULT_HEAP_BYTES = 2L << 30;

  /** Our engine, and its coordinator over {@code sources}. */
  record InEngine(
      EngineOptions options,
      long heapBytes,
      Strategy strategy,
      Map<String, SourceSpec> sources,
      Map<String, Model> models)
      implements Target {}

  /** A cluster. Joins over it are coordinated by our engine, within {@code flatBudget}. */
  record OnServer(ClusterSpec cluster, Map<String, JsonNode> clusterSettings, long flatBudget)
      implements Target {}

  /** Embedded DuckDB. */
  record InSql(int threads) implements Target {}
}
