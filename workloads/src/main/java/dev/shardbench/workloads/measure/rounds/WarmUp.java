package dev.shardbench.workloads.measure.rounds;

import static java.util.Objects.requireNonNull;

import dev.shardbench.workloads.clock.Clock;
import dev.shardbench.workloads.measure.BenchmarkCase;
import dev.shardbench.workloads.measure.Durations;
import dev.shardbench.workloads.targets.Jvm;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Sends the requests to come, all in turn, until each one's times have stopped falling and its
 * JVMs' compilers are quiet. Nothing is recorded.
 */
final class WarmUp {

  private static final int MIN_WINDOWS = 6;
  private static final double FLAT = 0.95;

  /** The test for flat times compares the last two of so many parts of the windows. */
  private static final int PARTS = 6;

  /** Longer parts stand in for the test of the compiler. */
  private static final int PARTS_IF_COMPILE_TIME_UNKNOWN = 3;

  /**
   * A method that runs once in a call is optimised only after some thousands of calls, and until
   * then the compiler may be quiet. That matters for short calls.
   */
  private static final int MIN_SHORT_CALLS = 10_000;

  private static final Duration SHORT_CALL = Duration.ofMillis(1);
  private static final Duration MAX_TIME_FOR_SHORT_CALLS = Duration.ofSeconds(3);

  /**
   * Long calls that took this long in all need no test for flat times, for which they are too few.
   */
  private static final Duration ENOUGH_LONG_CALLS = Duration.ofSeconds(40);

  /** How long a JVM has been sent calls, and how long it has compiled. */
  private record Reading(long busyNanos, long compileNanos) {}

  private final Durations durations;
  private final boolean longCalls;
  private final Clock clock;
  private final Duration window;
  private final Map<BenchmarkCase, List<Double>> means = new HashMap<>();
  private final Map<Jvm, List<Reading>> readings = new HashMap<>();
  private final Set<BenchmarkCase> unknownCompileTime = new HashSet<>();
  private long windowsForShortCalls;

  WarmUp(Durations durations, boolean longCalls, Clock clock) {
    this.longCalls = longCalls;
    this.durations = durations;
    this.clock = clock;
    window = durations.window();
  }

  void run(List<RequestBenchmark> requests, Collection<BenchmarkCase> cases) {
    // Each window of the same turns has the same values, so that its times can be compared.
    Map<Turns, RoundValues> waiting = new LinkedHashMap<>();
    for (RequestBenchmark request : requests) {
      request
          .turns(cases)
          .forEach(turns -> waiting.put(turns, request.draw(turns.cases(), window)));
    }
    cases.stream().filter(BenchmarkCase::hasUnknownCompileTime).forEach(unknownCompileTime::add);
    // Many requests share their code, so each needs fewer calls.
    windowsForShortCalls =
        durations.quietCompiler().isZero()
            ? 0
            : Math.min(
                    MAX_TIME_FOR_SHORT_CALLS.toNanos(),
                    durations.maxWarmUp().toNanos() / (4L * cases.size()))
                / window.toNanos();
    long start = clock.nanos();
    while (!waiting.isEmpty()) {
      for (Turns turns : List.copyOf(waiting.keySet())) {
        List<BenchmarkCase> cold = window(turns, requireNonNull(waiting.get(turns)));
        long spent = clock.nanos() - start;
        boolean tooEarly =
            spent < durations.minWarmUp().toNanos()
                && turns.cases().stream()
                    .anyMatch(each -> unknownCompileTime.contains(each) && each.problem() == null);
        if (spent >= durations.maxWarmUp().toNanos() || (cold.isEmpty() && !tooEarly)) {
          cold.forEach(BenchmarkCase::markNotWarmedUp);
          waiting.remove(turns);
        }
      }
    }
  }

  /** Returns the cases that are still cold. */
  private List<BenchmarkCase> window(Turns turns, RoundValues draw) {
    long start = clock.nanos();
    List<VariantTimer> timers = turns.time(draw, window);
    long busy = clock.nanos() - start;
    Set<Jvm> compiling =
        turns.cases().stream()
            .flatMap(each -> each.jvms().stream())
            .distinct()
            .filter(jvm -> !isQuiet(jvm, busy))
            .collect(Collectors.toSet());
    List<BenchmarkCase> cold = new ArrayList<>();
    for (VariantTimer timer : timers) {
      BenchmarkCase each = timer.benchmark();
      List<Double> history = means.computeIfAbsent(each, unused -> new ArrayList<>());
      history.add(timer.timing().meanNanos());
      each.estimate(history.get(history.size() - 1));
      if (!(hadEnoughLongCalls(history, timers.size())
              || isFlat(
                  history,
                  unknownCompileTime.contains(each) ? PARTS_IF_COMPILE_TIME_UNKNOWN : PARTS))
          || needsMoreCalls(each, history)
          || !Collections.disjoint(each.jvms(), compiling)) {
        cold.add(each);
      }
    }
    return cold;
  }

  private boolean hadEnoughLongCalls(List<Double> history, int variants) {
    return longCalls
        && variants * history.stream().mapToDouble(nanos -> nanos).sum()
            >= ENOUGH_LONG_CALLS.toNanos();
  }

  private boolean needsMoreCalls(BenchmarkCase each, List<Double> history) {
    return each.driver().fork().isPresent()
        && each.estimatedNanos() < SHORT_CALL.toNanos()
        && history.size() < windowsForShortCalls
        && history.stream().mapToDouble(mean -> window.toNanos() / mean).sum() < MIN_SHORT_CALLS;
  }

  /** Takes a reading after {@code busy} more nanoseconds of calls. */
  private boolean isQuiet(Jvm jvm, long busy) {
    OptionalLong compiled =
        durations.quietCompiler().isZero() ? OptionalLong.empty() : jvm.compileNanos();
    if (compiled.isEmpty()) {
      return true;
    }
    List<Reading> history = readings.computeIfAbsent(jvm, unused -> new ArrayList<>());
    long total = busy + (history.isEmpty() ? 0 : history.get(history.size() - 1).busyNanos());
    history.add(new Reading(total, compiled.getAsLong()));
    return history.stream()
        .filter(earlier -> total - earlier.busyNanos() >= durations.quietCompiler().toNanos())
        .reduce((first, second) -> second)
        .filter(
            earlier ->
                compiled.getAsLong() - earlier.compileNanos()
                    < Jvm.QUIET_COMPILER * (total - earlier.busyNanos()))
        .isPresent();
  }

  /** True if the last of so many parts of the windows is hardly faster than the part before it. */
  static boolean isFlat(List<Double> means, int parts) {
    int count = means.size();
    int part = Math.max(2, count / parts);
    return count >= MIN_WINDOWS
        && median(means.subList(count - part, count))
            >= FLAT * median(means.subList(count - 2 * part, count - part));
  }

  private static double median(List<Double> values) {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
  }
}
