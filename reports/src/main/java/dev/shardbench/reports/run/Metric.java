package dev.shardbench.reports.run;

import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A quantity that samples record. Metrics of one name are equal, whatever their labels and uses.
 *
 * @param name its key in {@link Sample#values} and in summary.json
 * @param label its name as it reads in a sentence, such as "CPU time"
 * @param additive whether sides are compared by their totals, so that a rare slow call counts in
 *     full, and not by their geometric means
 */
public record Metric(String name, String label, Unit unit, Use use, boolean additive) {
  public Metric(String name, String label, Unit unit, Use use) {
    this(name, label, unit, use, false);
  }

  /** The mean time of a call: latency from the planned start at a fixed rate, else service time. */
  public static final Metric TIME =
      new Metric("time", "time per call", Unit.NANOSECONDS, Use.GATED, true);

  /** The time in JMH's results. */
  public static final Metric GEOMETRIC_TIME =
      new Metric(TIME.name, TIME.label, TIME.unit, TIME.use);

  public static final Metric P50 = percentile("p50");
  public static final Metric P95 = percentile("p95").withUse(Use.GATED);
  public static final Metric P99 = percentile("p99").withUse(Use.SECONDARY);
  public static final Metric CPU =
      new Metric("cpu", "CPU time", Unit.NANOSECONDS, Use.SECONDARY, true);
  public static final Metric COLLECTIONS =
      new Metric("gc", "CPU time in garbage collection", Unit.NANOSECONDS, Use.SHOWN);
  public static final Metric DISK = new Metric("disk", "size on disk", Unit.BYTES, Use.GATED);
  public static final Metric HIGHEST_RATE =
      new Metric("highest_rate", "highest rate", Unit.PER_SECOND, Use.COMPARED, true);

  public static final Metric WRITE_RATE =
      new Metric("write_rate", "writes", Unit.PER_SECOND, Use.SHOWN);
  public static final Metric THROUGHPUT =
      new Metric("throughput", "throughput", Unit.PER_SECOND, Use.GATED);
  public static final Metric SERVICE_TIME =
      new Metric("service_time", "mean service time", Unit.NANOSECONDS, Use.SHOWN);
  public static final Metric ALLOCATION =
      new Metric("allocation", "allocated per call", Unit.BYTES, Use.SHOWN);

  /** It is made of the samples' failed calls, and no request lists it. */
  public static final Metric ERROR_RATE =
      new Metric("error_rate", "error rate", Unit.SHARE, Use.SHOWN);

  private static final Pattern PERCENTILE = Pattern.compile("p\\d\\d(\\.\\d)?");

  /** Such as "p99" or "p99.9", of all the timed calls. */
  public static Metric percentile(String name) {
    return new Metric(name, name, Unit.NANOSECONDS, Use.SHOWN);
  }

  /** More is better for {@code PER_SECOND}, and less for the others. */
  public enum Unit {
    NANOSECONDS,
    BYTES,
    PER_SECOND,
    SHARE
  }

  public enum Use {
    /** Gets a verdict in a run and in a gate. */
    GATED,
    /** Gets a verdict in a run. A gate only displays it. */
    COMPARED,
    /**
     * In a run, gets a verdict beside the request's main one, if both sides have enough of it.
     * These verdicts are corrected among themselves, so they widen no other interval.
     */
    SECONDARY,
    /** Is only displayed. */
    SHOWN
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Metric metric && name.equals(metric.name);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }

  public Metric withUse(Use other) {
    return new Metric(name, label, unit, other, additive);
  }

  public Metric withLabel(String other) {
    return new Metric(name, other, unit, use, additive);
  }

  /** 99 for p99; empty unless it is a percentile. */
  public OptionalDouble percent() {
    return PERCENTILE.matcher(name).matches()
        ? OptionalDouble.of(Double.parseDouble(name.substring(1)))
        : OptionalDouble.empty();
  }
}
