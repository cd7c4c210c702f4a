package dev.shardbench.reports.run;

/**
 * What a round under load adds to its mean.
 *
 * @param throughput calls a second achieved
 */
public record UnderLoad(
    double throughput, double p95Nanos, double meanServiceNanos, Saturation saturation) {
  /** What kept the round from holding its rate. */
  public enum Saturation {
    NONE,
    SERVER,
    DRIVER
  }
}
