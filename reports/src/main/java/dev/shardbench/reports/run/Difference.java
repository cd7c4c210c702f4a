package dev.shardbench.reports.run;

/** A place where two answers differ, and what each has there. */
public record Difference(String path, String baseline, String variant) {}
