package dev.shardbench.reports.statistics;

/** A ratio and the ends of its confidence interval. All three are finite and above zero. */
public record Interval(double ratio, double low, double high) {}
