package dev.shardbench.workloads.experiment;

import dev.shardbench.engine.EngineSettings;
import dev.shardbench.engine.aggregation.fastpath.FastPath;
import java.util.Set;

/** The engine's switches, as a variant sets them. */
public record EngineOptions(
    Set<FastPath> fastPaths, int threads, long columnCacheBytes, long flatBudget) {
  public EngineSettings settings() {
    return EngineSettings.defaults()
        .withFastPaths(fastPaths)
        .withThreads(threads)
        .withColumnCacheBytes(columnCacheBytes)
        .withFlatBudget(flatBudget);
  }
}
