package dev.shardbench.reports.verdict;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sampling;

/** The terms on which a comparison is judged. */
public record Basis(
    Metric metric, Sampling sampling, double confidence, double margin, boolean quick) {}
