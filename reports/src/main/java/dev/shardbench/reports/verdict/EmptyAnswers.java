package dev.shardbench.reports.verdict;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.ExperimentRun;
import dev.shardbench.reports.run.Measurement;
import dev.shardbench.reports.run.RequestRun;
import dev.shardbench.reports.run.Timer;
import dev.shardbench.reports.run.WorkloadRun;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How often some searches found nothing, here and in their log. Each counts by its weight. */
public record EmptyAnswers(List<Search> searches) {
  /** One request on one variant, with its part of the traffic. */
  public record Search(RequestRun request, Measurement measurement, double weight) {
    boolean isTooEmpty() {
      return request.isTooEmpty(measurement);
    }

    private @Nullable Double inLog() {
      return request.emptyInLog() == null ? null : request.emptyInLog().share();
    }
  }

  /** A mix stands for its requests. Only searches that were answered in the check count. */
  public static EmptyAnswers of(Stream<ComparisonSide> sides) {
    List<Search> searches = new ArrayList<>();
    for (ComparisonSide side :
        sides.filter(each -> each.part() != WorkloadRun.Part.INDEXING).toList()) {
      side.requestRuns()
          .flatMap(
              request ->
                  request
                      .measurement(side.name())
                      .map(own -> new Search(request, own, weight(side.experiment(), request)))
                      .stream())
          .filter(each -> each.measurement.timer() != Timer.IMPORTED)
          .filter(each -> each.measurement.problem() == null || side.findsNothing())
          .forEach(searches::add);
    }
    return new EmptyAnswers(List.copyOf(searches));
  }

  /** Under load, the mix comes first and has the weights. */
  private static double weight(ExperimentRun experiment, RequestRun request) {
    return experiment.requests().get(0).workload() instanceof WorkloadRun.Mix mix
        ? mix.weights().getOrDefault(request.name(), 1.0)
        : request.weightOrOne();
  }

  /** Of the checked calls; empty with no searches. */
  public OptionalDouble share() {
    return mean(each -> each.measurement.emptyShare());
  }

  public boolean areFromLog() {
    return searches.stream().anyMatch(each -> each.request.emptyInLog() != null);
  }

  /** Those whose log has hit counts. */
  public EmptyAnswers withHitCounts() {
    return new EmptyAnswers(searches.stream().filter(each -> each.inLog() != null).toList());
  }

  /** Of those whose log has hit counts. */
  public OptionalDouble shareInLog() {
    return withHitCounts().mean(each -> requireNonNull(each.inLog()));
  }

  /** The names of the requests that are no evidence. */
  public List<String> tooEmpty() {
    return searches.stream()
        .filter(Search::isTooEmpty)
        .map(each -> each.request.name())
        .distinct()
        .toList();
  }

  /** Their share of the traffic. */
  public double tooEmptyShare() {
    Set<String> names = Set.copyOf(tooEmpty());
    return mean(each -> names.contains(each.request.name()) ? 1 : 0).orElse(0);
  }

  private OptionalDouble mean(ToDoubleFunction<Search> value) {
    double weights = searches.stream().mapToDouble(each -> each.weight).sum();
    double sum =
        searches.stream().mapToDouble(each -> each.weight * value.applyAsDouble(each)).sum();
    return searches.isEmpty() ? OptionalDouble.empty() : OptionalDouble.of(sum / weights);
  }
}
