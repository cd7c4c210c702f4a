package dev.shardbench.reports.run;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What became of one planned round of one request on one variant.
 *
 * @param launch numbers the start of the servers and forks
 * @param indexBuild numbers the indexing of the data
 * @param round pairs this with the other variants' samples
 * @param values by metric name; a metric that was not measured is absent
 * @param strata the mean time in each of the {@link CheckedValues#strata}
 * @param histogram the round's part of {@link Measurement#histogram}, to two digits
 * @param timeline of a mix; otherwise null
 */
public record Sample(
    int launch,
    int indexBuild,
    int round,
    Outcome outcome,
    long calls,
    Map<String, Double> values,
    List<Double> strata,
    Saturation saturation,
    @Nullable String histogram,
    @Nullable Timeline timeline) {

  /** The key among its values of the calls that failed, where an experiment counts them. */
  public static final String FAILED_CALLS = "failed_calls";

  /** Whether a round was measured and, if not, why. */
  public enum Outcome {
    MEASURED,
    /** The mix drew no call of this request. */
    NOT_DRAWN,
    /** The server turned calls away at every rate. Its highest rate is 0. */
    REJECTED,
    /** The server kept the latency limit at no rate. Its highest rate is 0. */
    OVER_LIMIT,
    /** A call failed, which ended the measurement. */
    FAILED,
    /** Discarded: a rate was too high for the load generator, and not for the server. */
    DRIVER_LIMITED,
    /** Discarded: the writes fell behind, so the searches had less to bear than planned. */
    WRITES_BEHIND,
    /** Discarded: the cluster's nodes were no longer the same afterwards. */
    CLUSTER_CHANGED,
    /** Discarded: fresh rounds took its place. */
    SUPERSEDED;

    /** Whether the values that it has count. */
    public boolean counts() {
      return compareTo(FAILED) < 0;
    }
  }

  public Sample {
    values = Collections.unmodifiableMap(new TreeMap<>(values));
    strata = List.copyOf(strata);
  }

  /** A measured round with nothing but these values. */
  public Sample(int launch, int round, long calls, Map<String, Double> values) {
    this(launch, 1, round, Outcome.MEASURED, calls, values, List.of(), Saturation.NONE, null, null);
  }

  /** They are not among its {@code calls}. Empty where a failed call ends the measurement. */
  public OptionalLong failed() {
    Double failed = values.get(FAILED_CALLS);
    return failed == null ? OptionalLong.empty() : OptionalLong.of(failed.longValue());
  }

  /** NaN if the metric was not measured. */
  public double value(Metric metric) {
    return values.getOrDefault(metric.name(), Double.NaN);
  }

  public Sample with(Outcome other) {
    return new Sample(
        launch, indexBuild, round, other, calls, values, strata, saturation, histogram, timeline);
  }

  public Sample with(Metric metric, double value) {
    Map<String, Double> more = new TreeMap<>(values);
    more.put(metric.name(), value);
    return new Sample(
        launch, indexBuild, round, outcome, calls, more, strata, saturation, histogram, timeline);
  }
}
