package dev.shardbench.reports.run;

import java.util.List;

/**
 * The parameter values that were sent once to every variant, for their answers and their times.
 *
 * @param coverage the share of the request's calls that have one of them
 * @param strata none if the values behaved alike. Otherwise the first holds the ordinary ones
 */
public record CheckedValues(int values, double coverage, List<Stratum> strata) {
  /** So many draws meet a value that has 2% of the traffic 95% of the time. */
  public static final int MAX_VALUES = 150;

  /**
   * Values that behave alike. Every round times some of them.
   *
   * @param names of the most frequent few
   * @param share of the request's calls that it stands for
   */
  public record Stratum(List<String> names, int values, double share) {
    public Stratum {
      names = List.copyOf(names);
    }
  }

  public CheckedValues {
    strata = List.copyOf(strata);
  }

  public CheckedValues withoutNames() {
    List<Stratum> unnamed =
        strata.stream().map(each -> new Stratum(List.of(), each.values(), each.share())).toList();
    return new CheckedValues(values, coverage, unnamed);
  }
}
