package dev.shardbench.reports.run;

/**
 * A variant's total time over its baseline's, at the size that the decision is for.
 *
 * @param ratio NaN if it has none yet
 * @param halfWidth of its interval, on the scale of logarithms; infinite if it has none
 */
public record TotalRatio(String variant, String baseline, double ratio, double halfWidth) {}
