package dev.shardbench.reports.run;

/** How calls were timed. */
public enum Timer {
  /** In process, in a fresh JMH fork for each round. */
  FORK,
  /** At the client, over a kept-alive connection. */
  HTTP
}
