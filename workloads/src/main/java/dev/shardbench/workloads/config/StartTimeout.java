package dev.shardbench.workloads.config;

import dev.shardbench.workloads.provision.RunningServer;
import java.time.Duration;

/**
 * How long a server may take to start. It depends on the machine, so no experiment file sets it.
 */
public final class StartTimeout {
  private StartTimeout() {}

  public static Duration read() {
    String given = System.getenv().getOrDefault(RunningServer.START_TIMEOUT, "").strip();
    String expected = RunningServer.START_TIMEOUT + " takes a time with its unit, such as 10m";
    return ConfigNode.parseDuration(given.isEmpty() ? "4m" : given)
        .orElseThrow(() -> new ExperimentException(expected));
  }
}
