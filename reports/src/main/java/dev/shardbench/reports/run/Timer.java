package dev.shardbench.reports.run;

/** How calls were timed. */
public enum Timer {
  /** In process, in a JMH fork. */
  FORK,
  /** At the client, over a kept-alive connection. */
  HTTP,
  /** By a JMH run of the user's own, in which each round is a fork. */
  IMPORTED
}
