package dev.shardbench.reports.run;

/**
 * What else the machine was doing during an experiment's rounds, as shares of its processors' time.
 *
 * @param steal what its host gave to other virtual machines
 * @param others what processes used that were no part of the run
 */
public record HostLoad(double steal, double others) {
  private static final double HIGH_STEAL = 0.05;
  private static final double HIGH_OTHERS = 0.15;

  public boolean hasHighSteal() {
    return steal >= HIGH_STEAL;
  }

  public boolean hasBusyNeighbours() {
    return others >= HIGH_OTHERS;
  }
}
