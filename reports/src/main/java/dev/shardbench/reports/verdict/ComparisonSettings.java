package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sampling;

/** The metric and the statistical settings of a comparison. */
public record ComparisonSettings(
    Metric metric, Sampling sampling, double confidence, double margin, boolean quick) {}
