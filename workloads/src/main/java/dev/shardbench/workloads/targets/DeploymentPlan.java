package dev.shardbench.workloads.targets;

import static java.util.Objects.requireNonNull;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.datasets.mapping.MappingView;
import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.operation.Call;
import dev.shardbench.workloads.operation.WriteMix;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one variant is given.
 *
 * @param data by index, as this variant holds it
 * @param build the folder of the Shardbench whose workers run it; null for this one
 * @param copy variants with different numbers share no index, even if their layouts are equal
 * @param writes one for every variant of an experiment that has any
 */
public record DeploymentPlan(
    Map<String, Dataset> data,
    Map<String, IndexOptions> options,
    PlannedCalls calls,
    boolean caches,
    Instant now,
    @Nullable Path build,
    int copy,
    List<WritePlan> writes) {
  /** The indices that the calls read or write, and that of the writes. */
  public List<IndexPlan> indices(Layout layout) {
    return IndexPlan.of(layout, data, options).stream().filter(each -> uses(each.name())).toList();
  }

  private boolean uses(String index) {
    return writes.stream().anyMatch(each -> each.index().equals(index))
        || calls.all().anyMatch(call -> optionsOf(index).isReadBy(call, index));
  }

  public IndexOptions optionsOf(String index) {
    return options.getOrDefault(index, IndexOptions.NONE);
  }

  /** Those to load. Writes go to copies, so variants that only refresh differently share them. */
  public List<IndexPlan> indicesToLoad(Layout layout) {
    return withReads(calls.reads()).indices(layout).stream()
        .map(index -> writes.isEmpty() ? index : index.withRefreshInterval(null))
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
    String interval = layout.refreshIntervalOf(optionsOf(name));
    return index(layout, name).asLoaded().withRefreshInterval(interval);
  }

  /** With these calls and no others. */
  public DeploymentPlan withReads(List<Call> reads) {
    return new DeploymentPlan(
        data, options, new PlannedCalls(reads, List.of()), caches, now, build, copy, writes);
  }

  /** A vector field of this index that a call names. Such an index cannot be grown. */
  public Optional<String> searchedVector(String index) {
    return MappingView.of(requireNonNull(data.get(index)).mapping()).fields().stream()
        .filter(field -> field.type().matches("dense_vector|knn_vector"))
        .map(MappingView.Field::name)
        .filter(
            name -> {
              Pattern quoted = Pattern.compile("['\"]" + Pattern.quote(name) + "['\"\\\\]");
              return calls.reads().stream()
                  .filter(call -> optionsOf(index).isReadBy(call, index))
                  .flatMap(
                      call ->
                          call.body().isObject()
                              ? call.body().propertyStream()
                              : Stream.of(Map.entry("", call.body())))
                  .anyMatch(
                      part ->
                          !part.getKey().equals("_source")
                              && quoted.matcher(part.getValue().toString()).find());
            })
        .findFirst();
  }

  /** The longest that any of the calls may take. */
  public Duration timeout() {
    return Duration.ofMillis(calls.all().mapToLong(Call::timeoutMillis).max().orElse(1));
  }

  /** Refuses writes for which the data lacks ids, or {@code documents} to choose from. */
  public void requireWritable(String index, WriteMix mix, ToLongFunction<Dataset> documents) {
    Dataset own = data.get(index);
    if (own == null) {
      throw new ExperimentException("'" + index + "' is no entry of 'data'");
    }
    if (documents.applyAsLong(own) == 0) {
      throw new ExperimentException(index + " has no documents to write");
    }
    if (mix.changes() > 0 && (own.autoIds() || !own.uniqueIds())) {
      String fault = own.autoIds() ? " has 'ids: auto'" : " repeats some";
      throw new ExperimentException(
          "'"
              + mix.shares().keySet().iterator().next()
              + "' needs one id for each document, but "
              + index
              + fault);
    }
  }
}
