package dev.shardbench.workloads.experiment.yaml;

import dev.shardbench.workloads.config.ConfigNode;
import java.time.Duration;
import java.util.Optional;

/** Reads the most time for measuring one experiment, from its file or the command line. */
public final class Budget {
  public static final String EXPECTED = "a time from 1s to 24h, with its unit, such as 10m";
  static final Duration DEFAULT = Duration.ofMinutes(10);

  private Budget() {}

  public static Optional<Duration> parse(String text) {
    return ConfigNode.parseDuration(text)
        .filter(time -> time.toSeconds() >= 1 && time.compareTo(Duration.ofDays(1)) <= 0);
  }

  static Duration read(ConfigNode entry) {
    return parse(entry.value().asText()).orElseThrow(() -> entry.expected(EXPECTED));
  }
}
