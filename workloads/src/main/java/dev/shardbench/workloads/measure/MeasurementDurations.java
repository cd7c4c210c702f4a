package dev.shardbench.workloads.measure;

import java.time.Duration;

/**
 * How much time the parts of a measurement get.
 *
 * @param forkWarmUp in each fork, before its timed part
 * @param block the timed part of a round, for each variant and request
 * @param minWarmUp for a server; it goes on until times settle or {@code maxWarmUp} has passed
 */
public record MeasurementDurations(
    Duration forkWarmUp, Duration block, Duration minWarmUp, Duration maxWarmUp) {
  public static final MeasurementDurations FULL =
      new MeasurementDurations(
          Duration.ofMillis(1200),
          Duration.ofMillis(400),
          Duration.ofSeconds(10),
          Duration.ofSeconds(60));

  /** For smoke runs, whose times mean little. */
  public static final MeasurementDurations QUICK =
      new MeasurementDurations(
          Duration.ofMillis(100), Duration.ofMillis(50), Duration.ZERO, Duration.ofSeconds(1));
}
