package dev.shardbench.workloads.experiment;

import dev.shardbench.datasets.DataSpec;
import dev.shardbench.workloads.targets.IndexOptions;

/** An entry of {@code data}, and where it was written. */
public record DataEntry(DataSpec spec, IndexOptions options, String place) {}
