package dev.shardbench.reports.run;

/** The machine that drove the run. */
public record Machine(String system, String processor, int cores, long memoryBytes, String java) {}
