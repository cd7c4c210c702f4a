package dev.shardbench.reports.run;

/** Where the two sides of a comparison ran, which decides what its interval covers. */
public enum Sampling {
  /** Both in forks. */
  FORKS,
  /** Both on one server. */
  ONE_SERVER,
  /** On two servers that were restarted together. */
  RESTARTS,
  /** On two servers, of which one or both could not be restarted. */
  TWO_SERVERS,
  /** In a fork and on a server, which was not restarted. */
  NO_RESTART,
  /** In the forks of two JMH runs, which have no partners on the other side. */
  UNPAIRED
}
