package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.Round;
import dev.shardbench.reports.run.UnderLoad;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.target.Endpoint;
import dev.shardbench.workloads.worker.CallException;
import dev.shardbench.workloads.worker.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The rounds of one request on one variant, as they come in. */
public final class Series {
  private final String label;
  private final Endpoint endpoint;
  private final IntFunction<Call> calls;
  private final List<Round> rounds = new ArrayList<>();
  private List<Round> screening = List.of();
  private final Histogram histogram = Timing.newHistogram();
  private final Map<String, Double> phaseSums = new TreeMap<>();
  private final Histogram serviceHistogram = Timing.newHistogram();
  private double estimatedNanos;
  private boolean unsettled;

  /**
   * Starts an empty series.
   *
   * @param calls gives the call for each position in the seeded sequence of parameter values
   * @param estimatedNanos a rough time for a call, by which rounds are sized
   */
  public Series(String label, Endpoint endpoint, IntFunction<Call> calls, double estimatedNanos) {
    this.label = label;
    this.endpoint = endpoint;
    this.calls = calls;
    this.estimatedNanos = estimatedNanos;
  }

  /** An empty series for the same endpoint. */
  public Series blank(String otherLabel) {
    return new Series(otherLabel, endpoint, calls, estimatedNanos);
  }

  /** Set under load, where {@link #histogram} holds latencies. */
  public @Nullable String serviceHistogram() {
    return serviceHistogram.getTotalCount() == 0 ? null : Histograms.encode(serviceHistogram);
  }

  /** Sets the rounds so far aside, so that a verdict rests on fresh ones alone. */
  public void beginStage() {
    screening = rounds();
    rounds.clear();
    histogram.reset();
    serviceHistogram.reset();
    phaseSums.clear();
  }

  public List<Round> screening() {
    return screening;
  }

  public List<Round> rounds() {
    return List.copyOf(rounds);
  }

  public @Nullable String histogram() {
    return rounds.isEmpty() ? null : Histograms.encode(histogram);
  }

  /** The mean over the rounds. */
  public Map<String, Double> phaseNanos() {
    Map<String, Double> means = new TreeMap<>(phaseSums);
    means.replaceAll((phase, sum) -> sum / rounds.size());
    return means;
  }

  public List<String> notes() {
    return unsettled ? List.of("Its times had not settled when the warm-up ended.") : List.of();
  }

  Endpoint endpoint() {
    return endpoint;
  }

  List<Call> calls(int from, int count) {
    return IntStream.range(from, from + count).mapToObj(calls).toList();
  }

  double estimatedNanos() {
    return estimatedNanos;
  }

  void estimate(double nanos) {
    estimatedNanos = nanos;
  }

  void markUnsettled() {
    unsettled = true;
  }

  void add(int round, int launch, Timing timing) {
    rounds.add(
        new Round(
            round, launch, timing.meanNanos(), timing.calls(), timing.allocatedBytes(), null));
    timing
        .phaseNanos()
        .forEach((phase, nanos) -> phaseSums.merge(phase, (double) nanos, Double::sum));
    histogram.add(Histograms.decode(timing.histogram()));
  }

  void add(int round, int launch, LoadTally tally, UnderLoad summary) {
    Histogram latency = tally.latency();
    rounds.add(new Round(round, launch, latency.getMean(), latency.getTotalCount(), null, summary));
    histogram.add(latency);
    serviceHistogram.add(tally.service());
  }

  /** Runs a step, naming this series if a call fails. */
  <T> T naming(Supplier<T> step) {
    try {
      return step.get();
    } catch (CallException e) {
      throw CallException.failed(label + ": " + e.getMessage());
    }
  }
}
