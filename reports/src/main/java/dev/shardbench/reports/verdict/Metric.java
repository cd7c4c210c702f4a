package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Round;
import dev.shardbench.reports.run.UnderLoad;
import java.util.Locale;

/** What a comparison compares. */
public enum Metric {
  /** The mean time of a call. */
  TIME,
  P95,
  THROUGHPUT;

  /** Nanoseconds, or calls a second; zero if the round did not record it. */
  double value(Round round) {
    UnderLoad load = round.load();
    return switch (this) {
      case TIME -> round.meanNanos();
      case P95 -> load == null ? 0 : load.p95Nanos();
      case THROUGHPUT -> load == null ? 0 : load.throughput();
    };
  }

  /** The value, turned so that less is better. */
  double cost(Round round) {
    return this == THROUGHPUT ? 1 / value(round) : value(round);
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
