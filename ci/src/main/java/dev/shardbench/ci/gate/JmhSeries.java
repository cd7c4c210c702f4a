package dev.shardbench.ci.gate;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sample;
import dev.shardbench.reports.text.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The forks of one benchmark in one mode, with one number of threads and one set of parameters. */
public record JmhSeries(String benchmark, List<Fork> forks) {
  /** Switches and sizes. Any other value may be a credential. */
  private static final Pattern SAFE_OPTION =
      Pattern.compile("-XX:[+-]\\w+|-XX:\\w+=[\\d.]+[kmgKMG]?|-X[a-z]+\\d+[kmgKMG]?");

  private static final Pattern OPTION_NAME = Pattern.compile("(-XX:|-)[\\w.-]*[=:]?");

  /**
   * One JVM's measurements.
   *
   * @param nanos the mean time of an operation
   * @param allocatedBytes for an operation, if JMH's profiler ran
   */
  public record Fork(
      double nanos,
      int iterations,
      @Nullable Double allocatedBytes,
      String jdk,
      List<String> jvmOptions) {}

  JmhSeries plus(JmhSeries repeated) {
    return new JmhSeries(
        benchmark, Stream.concat(forks.stream(), repeated.forks.stream()).toList());
  }

  List<Sample> samples() {
    List<Sample> samples = new ArrayList<>();
    for (Fork fork : forks) {
      Map<String, Double> values = new LinkedHashMap<>(Map.of(Metric.TIME.name(), fork.nanos()));
      Optional.ofNullable(fork.allocatedBytes())
          .ifPresent(bytes -> values.put(Metric.ALLOCATION.name(), bytes));
      samples.add(new Sample(1, samples.size() + 1, fork.iterations(), values));
    }
    return samples;
  }

  /**
   * What changed besides time, in words. Allocation counts once it moves by more than the margin.
   */
  List<String> changesSince(JmhSeries base, double margin) {
    List<String> changes = new ArrayList<>();
    double before = base.allocatedBytes();
    double after = allocatedBytes();
    if (Math.abs(after - before) >= 1
        && Math.max(before, after) > (1 + margin) * Math.min(before, after)) {
      String change = Numbers.bytes(before) + " to " + Numbers.bytes(after);
      changes.add("allocation went from " + change + " an operation");
    }
    if (!jdks().isEmpty() && !base.jdks().isEmpty() && !jdks().equals(base.jdks())) {
      changes.add("the JDK went from " + base.jdks() + " to " + jdks());
    }
    if (!jvmOptions().equals(base.jvmOptions())) {
      changes.add("JVM options went from " + base.optionsNotIn(this) + " to " + optionsNotIn(base));
    }
    return changes;
  }

  /** Whether the pooled runs differ in their JDK or JVM options. */
  boolean mixesJvms() {
    return forks.stream().map(fork -> List.of(fork.jdk(), fork.jvmOptions())).distinct().count()
        > 1;
  }

  /** NaN if it was not measured. */
  private double allocatedBytes() {
    return forks.stream()
        .flatMap(fork -> Stream.ofNullable(fork.allocatedBytes()))
        .mapToDouble(Double::doubleValue)
        .average()
        .orElse(Double.NaN);
  }

  private String jdks() {
    return forks.stream().map(Fork::jdk).distinct().sorted().collect(Collectors.joining(" and "));
  }

  private Set<String> jvmOptions() {
    return forks.stream()
        .flatMap(fork -> fork.jvmOptions().stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  private String optionsNotIn(JmhSeries other) {
    Set<String> own = jvmOptions();
    own.removeAll(other.jvmOptions());
    return own.stream().map(JmhSeries::withoutValue).collect(Collectors.joining(" ", "[", "]"));
  }

  private static String withoutValue(String option) {
    Matcher name = OPTION_NAME.matcher(option);
    return SAFE_OPTION.matcher(option).matches() || name.matches()
        ? option
        : (name.lookingAt() ? name.group() : "") + "…";
  }
}
