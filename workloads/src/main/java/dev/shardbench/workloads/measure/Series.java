package dev.shardbench.workloads.measure;

import dev.shardbench.reports.run.Histograms;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.Round;
import dev.shardbench.reports.run.UnderLoad;
import dev.shardbench.workloads.experiment.Call;
import dev.shardbench.workloads.provision.Scratch;
import dev.shardbench.workloads.target.Endpoint;
import dev.shardbench.workloads.worker.CallException;
import dev.shardbench.workloads.worker.Timing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The rounds of one request on one variant, as they come in. */
public final class Series {

  private final Endpoint endpoint;
  private final IntFunction<Call> calls;
  private final List<Round> rounds = new ArrayList<>();
  private List<Round> screening = List.of();

  /** Encoded, since an open histogram takes 100 kB or more. */
  private final List<String> histograms = new ArrayList<>();

  private final Map<String, Double> phaseSums = new TreeMap<>();
  private final List<String> serviceHistograms = new ArrayList<>();
  private @Nullable Problem problem;
  private double estimatedNanos;
  private boolean unsettled;

  /**
   * Starts an empty series.
   *
   * @param calls gives the call for each position in the seeded sequence of parameter values
   * @param estimatedNanos a rough time for a call, by which rounds are sized
   */
  public Series(Endpoint endpoint, IntFunction<Call> calls, double estimatedNanos) {

    this.endpoint = endpoint;
    this.calls = calls;
    this.estimatedNanos = estimatedNanos;
  }

  /** An empty series for the same endpoint. */
  public Series blank() {
    return new Series(endpoint, calls, estimatedNanos);
  }

  /** Set under load, where {@link #histogram} holds latencies. */
  public @Nullable String serviceHistogram() {
    return merged(serviceHistograms);
  }

  /** Sets the rounds so far aside, so that a verdict rests on fresh ones alone. */
  public void beginStage() {
    screening = rounds();
    rounds.clear();
    histograms.clear();
    serviceHistograms.clear();
    phaseSums.clear();
  }

  public List<Round> screening() {
    return screening;
  }

  public List<Round> rounds() {
    return List.copyOf(rounds);
  }

  public @Nullable String histogram() {
    return merged(histograms);
  }

  private static @Nullable String merged(List<String> parts) {
    Histogram all = Timing.newHistogram();
    parts.forEach(part -> all.add(Histograms.decode(part)));
    return parts.isEmpty() ? null : Histograms.encode(all);
  }

  /** Set once a timed call has failed. The series then gets no more rounds. */
  public @Nullable Problem problem() {
    return problem;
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
    histograms.add(timing.histogram());
  }

  void add(int round, int launch, LoadTally tally, UnderLoad summary) {
    Histogram latency = tally.latency();
    rounds.add(new Round(round, launch, latency.getMean(), latency.getTotalCount(), null, summary));
    histograms.add(Histograms.encode(latency));
    serviceHistograms.add(Histograms.encode(tally.service()));
  }

  void fail(Problem cause) {
    problem = problem == null ? cause : problem;
  }

  /** Runs a step, unless this series has failed. A failed call ends this series and no other. */
  <T> Optional<T> attempt(Supplier<T> step) {
    try {
      return problem == null ? Optional.of(step.get()) : Optional.empty();
    } catch (CallException e) {
      if (Scratch.isJvmStopping()) {
        throw e;
      }
      problem = e.problem();
      return Optional.empty();
    }
  }
}
