package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.List;
import java.util.Optional;

/**
 * What a variant needs at the full size to bear a rate of calls.
 *
 * @param processors those that its server keeps busy; empty if its processor time could not be read
 * @param disk in bytes, without replicas
 */
public record Sizing(
    String variant, double rate, Optional<RatioInterval> processors, Optional<RatioInterval> disk) {
  /** One for each variant under a fixed rate. */
  public static List<Sizing> all(Projection projection) {
    return projection.sides().stream()
        .filter(side -> side.isMix() && side.workload().plannedRate() > 0)
        .map(
            mix -> {
              double rate = mix.workload().plannedRate();
              return new Sizing(
                  mix.name(),
                  rate,
                  projection.value(mix, Metric.CPU).map(nanos -> nanos.times(rate / 1e9)),
                  projection.disk(mix.name()));
            })
        .toList();
  }
}
