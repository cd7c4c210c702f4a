package dev.shardbench.reports.run;

/** One index or table of an experiment's data. */
public record DataSummary(String name, long documents, long deleted, String fingerprint) {}
