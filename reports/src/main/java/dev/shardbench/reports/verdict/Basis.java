package dev.shardbench.reports.verdict;

/** The terms on which a comparison is judged. */
public record Basis(
    Metric metric, Sampling sampling, double confidence, double margin, boolean quick) {}
