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
 * @param writes equal for the variants of an experiment that got the same writes
 * @param conditions shards, threads and the like, in the order to show them
 * @param definitions its own mappings and ingests in brief, whose changes an {@link Explanation}
 *     has
 * @param emptyCallNanos the cost of an HTTP call that does no work
 */
public record VariantRun(
    String name,
    List<String> baselines,
    String system,
    Host host,
    int writes,
    Map<String, String> conditions,
    Map<String, String> definitions,
    List<IndexLayout> indices,
    @Nullable Double emptyCallNanos) {
  public VariantRun {
    baselines = List.copyOf(baselines);
    conditions = Collections.unmodifiableMap(new LinkedHashMap<>(conditions));
    definitions = Collections.unmodifiableMap(new LinkedHashMap<>(definitions));
    indices = List.copyOf(indices);
  }

  /** The most uneven of its indices; empty with one shard. */
  public OptionalDouble skew() {
    return indices.stream().flatMapToDouble(index -> index.skew().stream()).max();
  }

  /** The size of its indices on disk, without replicas. */
  public long bytes() {
    return indices.stream().mapToLong(IndexLayout::bytes).sum();
  }

  public boolean embedded() {
    return host.kind() == Host.Kind.EMBEDDED;
  }
}
