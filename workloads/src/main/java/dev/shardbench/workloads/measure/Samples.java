package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.CheckedValues;
import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** All that has been measured in one experiment. */
public final class Samples {
  private static final class Series {
    final List<Sample> samples = new ArrayList<>();
    final Histogram nanos = Timing.newHistogram();
    final Histogram serviceNanos = Timing.newHistogram();
    final Map<String, LongSummaryStatistics> phases = new TreeMap<>();

    /** Of the last samples, which may yet be discarded. */
    final List<Timing> unconfirmed = new ArrayList<>();

    LongSummaryStatistics phase(String name) {
      return phases.computeIfAbsent(name, any -> new LongSummaryStatistics());
    }
  }

  private final Map<CaseId, Series> series = new HashMap<>();
  private final Map<String, List<CheckedValues.Stratum>> strata = new HashMap<>();

  void append(int launch, int round, Schedule.Observation seen) {
    Timing timing = seen.timing();
    Series own = series(seen.id());
    Histogram coarse = new Histogram(2);
    coarse.add(timing.nanos());
    own.samples.add(
        new Sample(
            launch,
            seen.source().data().builds(),
            round,
            seen.outcome(),
            timing.calls(),
            timing.values(),
            timing.strata(),
            seen.saturation(),
            encoded(coarse),
            seen.timeline()));
    own.unconfirmed.add(timing);
    own.nanos.add(timing.nanos());
    own.serviceNanos.add(timing.serviceNanos());
    timing.phaseNanos().forEach((phase, nanos) -> own.phase(phase).accept(nanos));
  }

  /** The samples so far can no longer be discarded. */
  public void confirm() {
    series.values().forEach(own -> own.unconfirmed.clear());
  }

  /** Gives this outcome to all the samples since the last {@link #confirm}. */
  public void discard(Sample.Outcome outcome) {
    for (Series own : series.values()) {
      int position = own.samples.size() - own.unconfirmed.size();
      for (Timing timing : own.unconfirmed) {
        own.samples.set(position, own.samples.get(position).with(outcome));
        position++;
        own.nanos.subtract(timing.nanos());
        own.serviceNanos.subtract(timing.serviceNanos());
      }
    }
    confirm();
  }

  public void setStrata(String request, List<CheckedValues.Stratum> found) {
    strata.put(request, found);
  }

  public List<CheckedValues.Stratum> strata(String request) {
    return strata.getOrDefault(request, List.of());
  }

  public List<Sample> of(CaseId id) {
    return List.copyOf(series(id).samples);
  }

  /** Of the rounds that were measured; empty if none was. */
  public OptionalDouble meanNanos(CaseId id) {
    return series(id).samples.stream()
        .filter(each -> each.outcome() == Sample.Outcome.MEASURED)
        .mapToDouble(each -> each.value(Metric.TIME))
        .average();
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
