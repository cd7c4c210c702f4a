package dev.shardbench.workloads.measure;

import java.util.List;

/**
 * The parameter values of one request that are sent once to every variant.
 *
 * @param coverage the share of the request's calls that have one of them
 */
public record ValueShares(List<Value> all, double coverage) {
  /**
   * One value of each of the request's parameters.
   *
   * @param position where the sequence of values first has it
   * @param share of the calls that it stands for, which for a rare value includes those not checked
   */
  public record Value(int position, String name, double share) {}

  public static double share(List<Value> values) {
    return values.stream().mapToDouble(Value::share).sum();
  }
}
