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
 */
public record DeploymentPlan(
    Map<String, Dataset> data,
    Map<String, IndexOptions> options,
    List<Call> calls,
    boolean caches,
    Instant now,
    @Nullable Path build,
    int copy) {
  /** The indices that the calls read. No others are loaded. */
  public List<IndexPlan> indices(Layout layout) {
    return IndexPlan.of(layout, data, options).stream()
        .filter(
            index ->
                calls.stream()
                    .anyMatch(
                        call ->
                            options
                                .getOrDefault(index.name(), IndexOptions.NONE)
                                .isReadBy(call, index.name())))
        .toList();
  }

  public DeploymentPlan withCalls(List<Call> others) {
    return new DeploymentPlan(data, options, others, caches, now, build, copy);
  }

  /** The longest that any of the calls may take. */
  public Duration timeout() {
    return Duration.ofMillis(calls.stream().mapToLong(Call::timeoutMillis).max().orElse(1));
  }
}
