package dev.shardbench.reports.run;

/** What one sample of a comparison is, which decides what its interval covers. */
public enum Sampling {
  /** A round, with a fresh JVM on each side. */
  FORKS,
  /** A round, with both sides on one server. */
  ONE_SERVER,
  /** The mean of the rounds between two restarts of both servers. */
  RESTARTS,
  /** A round, with the sides in different processes of which a server was not restarted. */
  NO_RESTART,
  /** A fork of a JMH run, with no partner on the other side. */
  UNPAIRED;

  /** "round", "restart" or "fork". */
  public String unit() {
    return this == RESTARTS ? "restart" : this == UNPAIRED ? "fork" : "round";
  }
}
