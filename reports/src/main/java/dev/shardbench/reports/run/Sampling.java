package dev.shardbench.reports.run;

/** Where the two sides of a comparison ran, which decides what its interval covers. */
public enum Sampling {
  /** Both in forks. In format 1 each round had fresh ones. */
  FORKS,
  /** Both on one server. */
  ONE_SERVER,
  /** On two servers that were restarted together. */
  RESTARTS,
  /** In different processes, of which a server was not restarted. */
  NO_RESTART,
  /** In the forks of two JMH runs, which have no partners on the other side. */
  UNPAIRED
}
