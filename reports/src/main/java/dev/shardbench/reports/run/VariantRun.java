package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * One of the things compared.
 *
 * @param system what answered, such as "Shardbench engine" or "Elasticsearch 8.19.21"
 * @param conditions shards, threads and the like, in the order to show them
 * @param emptyCallNanos the cost of an HTTP call that does no work
 */
public record VariantRun(
    String name,
    List<String> baselines,
    String system,
    Map<String, String> conditions,
    List<IndexLayout> indices,
    @Nullable Double emptyCallNanos) {
  /** The system of our own engine. */
  public static final String ENGINE = "Shardbench engine";

  public VariantRun {
    baselines = List.copyOf(baselines);
    conditions = Collections.unmodifiableMap(new LinkedHashMap<>(conditions));
    indices = List.copyOf(indices);
  }

  /** The most uneven of its indices; empty with one shard. */
  public OptionalDouble skew() {
    return indices.stream().flatMapToDouble(index -> index.skew().stream()).max();
  }

  /** Whether it runs in Shardbench's own processes, and so is no system that a user operates. */
  public boolean embedded() {
    return system.startsWith(ENGINE) || system.startsWith("DuckDB");
  }
}
