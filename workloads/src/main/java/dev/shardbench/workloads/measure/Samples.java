package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.run.ValueSweep;
import dev.shardbench.workloads.targets.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** All that has been measured in one experiment. Samples are only appended. */
public final class Samples {
  private static final class Series {
    final List<Sample> samples = new ArrayList<>();
    final Histogram nanos = new Histogram(3);
    final Histogram serviceNanos = new Histogram(3);
    final Map<String, LongSummaryStatistics> phases = new TreeMap<>();
  }

  private final Map<CaseId, Series> series = new HashMap<>();
  private final Map<String, List<ValueSweep.Stratum>> strata = new HashMap<>();

  void append(int launch, int load, int round, Schedule.Observation seen) {
    Timing timing = seen.timing();
    Series own = series(seen.id());
    Histogram coarse = new Histogram(2);
    coarse.add(timing.nanos());
    own.samples.add(
        new Sample(
            1,
            launch,
            load,
            round,
            timing.calls(),
            seen.values(),
            timing.strata(),
            seen.saturation(),
            encoded(coarse)));
    own.nanos.add(timing.nanos());
    Optional.ofNullable(timing.serviceNanos()).ifPresent(own.serviceNanos::add);
    timing
        .phaseNanos()
        .forEach(
            (phase, nanos) ->
                own.phases
                    .computeIfAbsent(phase, any -> new LongSummaryStatistics())
                    .accept(nanos));
  }

  void setStrata(String request, List<ValueSweep.Stratum> found) {
    strata.put(request, found);
  }

  public List<ValueSweep.Stratum> strata(String request) {
    return strata.getOrDefault(request, List.of());
  }

  public List<Sample> of(CaseId id) {
    return List.copyOf(series(id).samples);
  }

  /** Of all the case's timed calls. */
  public @Nullable String histogram(CaseId id) {
    return encoded(series(id).nanos);
  }

  public @Nullable String serviceHistogram(CaseId id) {
    return encoded(series(id).serviceNanos);
  }

  /** The mean over the case's rounds. */
  public Map<String, Double> phaseNanos(CaseId id) {
    Map<String, Double> means = new TreeMap<>();
    series(id).phases.forEach((phase, nanos) -> means.put(phase, nanos.getAverage()));
    return means;
  }

  private Series series(CaseId id) {
    return series.computeIfAbsent(id, any -> new Series());
  }

  private static @Nullable String encoded(Histogram histogram) {
    return histogram.getTotalCount() == 0 ? null : Histograms.encode(histogram);
  }
}
