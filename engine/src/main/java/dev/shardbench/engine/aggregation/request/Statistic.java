package dev.shardbench.engine.aggregation.request;

/** A number that sums up the values in a bucket. */
public enum Statistic {
  COUNT,
  MIN,
  MAX,
  AVG,
  SUM
}
