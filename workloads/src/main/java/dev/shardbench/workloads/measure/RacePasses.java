package dev.shardbench.workloads.measure;

import static java.util.Objects.requireNonNull;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.workloads.targets.LoadedData;
import dev.shardbench.workloads.targets.Progress;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Loads and times the survivors of a race, pass after pass, and frees the indices of those that are
 * out.
 *
 * @param weights by request
 */
public record RacePasses(
    Sampler sampler, Samples samples, Map<String, Double> weights, Clock clock, Progress progress) {
  private static final int ROUNDS = 2;

  /** One pass is always made, and none is begun that would not fit. */
  public void run(Race race, Duration budget) {
    long end = clock.nanos() + budget.toNanos();
    for (int pass = 1; ; pass++) {
      Set<BenchmarkCase> cases = casesOf(race);
      long start = clock.nanos();
      progress.step("Pass " + pass + " over " + race.survivors().size() + " layouts");
      if (pass > 1) {
        sampler.reload(dataOf(cases));
      }
      sampler.launch(cases);
      for (int round = 0; round < ROUNDS; round++) {
        sampler.round(cases);
      }
      race.add(times(cases));
      Set<BenchmarkCase> left = casesOf(race);
      Set<LoadedData> needed = dataOf(left);
      dataOf(sampler.cases()).stream()
          .filter(data -> !needed.contains(data))
          .forEach(LoadedData::remove);
      // The first pass has the long warm-up, and no load.
      long next =
          pass == 1
              ? ROUNDS * sampler.roundNanos()
                  + needed.stream().mapToLong(data -> data.loadTime().toNanos()).sum()
              : (clock.nanos() - start) * left.size() / cases.size();
      if (race.isSettled() || clock.nanos() + next > end) {
        return;
      }
    }
  }

  private Set<BenchmarkCase> casesOf(Race race) {
    return sampler.cases().stream()
        .filter(each -> race.survivors().contains(each.id().variant()))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private static Set<LoadedData> dataOf(Collection<BenchmarkCase> cases) {
    return cases.stream()
        .map(BenchmarkCase::data)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Each layout's total time in this pass, unless one of its calls failed. */
  private Map<String, Double> times(Set<BenchmarkCase> cases) {
    Map<String, Double> totals = new HashMap<>();
    for (BenchmarkCase each : cases) {
      List<Sample> all = samples.of(each.id());
      double nanos =
          all.stream()
              .skip(Math.max(0, all.size() - ROUNDS))
              .mapToDouble(sample -> sample.value(Metric.TIME))
              .sum();
      totals.merge(
          each.id().variant(),
          requireNonNull(weights.get(each.id().request())) * nanos,
          Double::sum);
    }
    cases.stream()
        .filter(each -> each.problem() != null)
        .forEach(each -> totals.remove(each.id().variant()));
    return totals;
  }
}
