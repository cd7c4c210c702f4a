package dev.shardbench.workloads.experiment;

import dev.shardbench.datasets.DataSpec;

/** An entry of {@code data}, and where it was written. */
public record DataEntry(DataSpec spec, String place) {}
