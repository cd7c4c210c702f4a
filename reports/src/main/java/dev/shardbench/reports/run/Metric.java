package dev.shardbench.reports.run;

/**
 * A quantity that samples record.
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

  /** The time in JMH's results and in format 1. */
  public static final Metric GEOMETRIC_TIME =
      new Metric(TIME.name, TIME.label, TIME.unit, TIME.use);

  public static final Metric P95 = new Metric("p95", "p95", Unit.NANOSECONDS, Use.GATED);
  public static final Metric THROUGHPUT =
      new Metric("throughput", "throughput", Unit.PER_SECOND, Use.GATED);
  public static final Metric SERVICE_TIME =
      new Metric("service_time", "mean service time", Unit.NANOSECONDS, Use.SHOWN);
  public static final Metric ALLOCATION =
      new Metric("allocation", "allocated per call", Unit.BYTES, Use.SHOWN);

  /** More is better for {@code PER_SECOND}, and less for the others. */
  public enum Unit {
    NANOSECONDS,
    BYTES,
    PER_SECOND
  }

  public enum Use {
    /** Gets a verdict in a run and in a gate. */
    GATED,
    /** Gets a verdict in a run. A gate only displays it. */
    COMPARED,
    /** Is only displayed. */
    SHOWN
  }

  /** Compares names only, since a stored record may give a metric another label or use. */
  public boolean is(Metric other) {
    return name.equals(other.name);
  }
}
