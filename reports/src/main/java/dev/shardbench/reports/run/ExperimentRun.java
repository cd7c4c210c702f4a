package dev.shardbench.reports.run;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One experiment, or one point of its sweep: the points of a sweep share a name.
 *
 * @param margin the share by which times may differ and still be equivalent, such as 0.05
 * @param hostLoad null if it is not known
 * @param fullSize null if the decision is for the data as it is
 */
public record ExperimentRun(
    String name,
    String title,
    @Nullable String description,
    @Nullable SweepPoint point,
    double margin,
    boolean caches,
    List<DataSummary> data,
    List<VariantRun> variants,
    List<RequestRun> requests,
    List<Expectation> expectations,
    List<String> notes,
    @Nullable Failure failure,
    Stopping stopping,
    @Nullable HostLoad hostLoad,
    @Nullable Advice advice,
    @Nullable FullSize fullSize) {
  public ExperimentRun {
    if (!(margin >= 0 && margin < 1)) {
      throw new IllegalArgumentException("the margin must be from 0 to below 1, not " + margin);
    }
    for (RequestRun request : requests) {
      variants.forEach(variant -> checkSampling(request, variant));
    }
    data = List.copyOf(data);
    variants = List.copyOf(variants);
    requests = List.copyOf(requests);
    expectations = List.copyOf(expectations);
    notes = List.copyOf(notes);
  }

  /** The same, with these requests and this end. */
  public ExperimentRun with(List<RequestRun> others, @Nullable Failure end) {
    return new ExperimentRun(
        name,
        title,
        description,
        point,
        margin,
        caches,
        data,
        variants,
        others,
        expectations,
        notes,
        end,
        stopping,
        hostLoad,
        advice,
        fullSize);
  }

  /** The same, with only these variants and requests, which are those of the largest size. */
  public ExperimentRun at(FullSize size, List<VariantRun> largest, List<RequestRun> ofLargest) {
    return new ExperimentRun(
        name,
        title,
        description,
        point,
        margin,
        caches,
        data,
        largest,
        ofLargest,
        expectations,
        notes,
        failure,
        stopping,
        hostLoad,
        advice,
        size);
  }

  /** Those that a variant holds, without replicas; 0 if that is not known. */
  public long documents(VariantRun variant) {
    long held =
        variant.indices().stream()
            .flatMap(index -> index.shards().stream())
            .mapToLong(ShardLayout::documents)
            .sum();
    return held > 0 ? held : data.stream().mapToLong(DataSummary::documents).sum();
  }

  /** Those of all its requests. */
  public List<Measurement> measurements() {
    return requests.stream().flatMap(request -> request.measurements().stream()).toList();
  }

  /** Whether any request was given a weight. */
  public boolean hasWeights() {
    return requests.stream().anyMatch(request -> request.weight() != null);
  }

  public Optional<VariantRun> variant(String variant) {
    return variants.stream().filter(each -> each.name().equals(variant)).findFirst();
  }

  private static void checkSampling(RequestRun request, VariantRun variant) {
    Measurement own = request.measurement(variant.name()).orElse(null);
    if (own == null || own.samples().isEmpty()) {
      return;
    }
    for (String baseline : variant.baselines()) {
      if (request.measurement(baseline).isPresent() && !own.sampling().containsKey(baseline)) {
        throw new IllegalArgumentException(
            request.name() + " on " + variant.name() + " has no sampling for " + baseline);
      }
    }
  }
}
