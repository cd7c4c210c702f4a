package dev.shardbench.workloads.targets;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.workloads.operation.Call;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one variant is given.
 *
 * @param data by index, as this variant holds it
 * @param calls those that it will be sent, with their parameters still to be filled in
 * @param build the folder of the Shardbench whose workers run it; null for this one
 * @param copy variants with different numbers share no index, even if their layouts are equal
 * @param writes set for every variant of an experiment that has any
 */
public record DeploymentPlan(
    Map<String, Dataset> data,
    Map<String, IndexOptions> options,
    List<Call> calls,
    boolean caches,
    Instant now,
    @Nullable Path build,
    int copy,
    @Nullable WritePlan writes) {
  /** The indices that the calls read or write, and that of the writes. */
  public List<IndexPlan> indices(Layout layout) {
    return IndexPlan.of(layout, data, options).stream()
        .filter(
            index ->
                (writes != null && writes.index().equals(index.name()))
                    || calls.stream()
                        .anyMatch(
                            call ->
                                options
                                    .getOrDefault(index.name(), IndexOptions.NONE)
                                    .isReadBy(call, index.name())))
        .toList();
  }

  /** Those to load. Writes go to copies, so variants that only refresh differently share them. */
  public List<IndexPlan> indicesToLoad(Layout layout) {
    return withCalls(calls.stream().filter(call -> !call.writes()).toList())
        .indices(layout)
        .stream()
        .map(index -> writes == null ? index : index.withRefreshInterval(null))
        .toList();
  }

  /** An entry of the data, as a loaded index. */
  public IndexPlan index(Layout layout, String name) {
    return IndexPlan.of(layout, data, options).stream()
        .filter(index -> index.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** The same as a server's index that is being written. */
  public IndexPlan writtenIndex(Layout layout, String name) {
    return index(layout, name)
        .asLoaded()
        .withRefreshInterval(
            layout.refreshIntervalOf(options.getOrDefault(name, IndexOptions.NONE)));
  }

  public List<Call> ingests() {
    return calls.stream().filter(Call::writes).toList();
  }

  public DeploymentPlan withCalls(List<Call> others) {
    return new DeploymentPlan(data, options, others, caches, now, build, copy, writes);
  }

  /** The longest that any of the calls may take. */
  public Duration timeout() {
    return Duration.ofMillis(calls.stream().mapToLong(Call::timeoutMillis).max().orElse(1));
  }
}
