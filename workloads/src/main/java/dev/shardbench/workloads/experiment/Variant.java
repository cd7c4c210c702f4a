package dev.shardbench.workloads.experiment;

import dev.shardbench.workloads.cluster.Layout;
import java.util.List;

/** One of the things compared. */
public record Variant(
    String name,
    String place,
    List<String> baselines,
    Target target,
    Layout layout,
    OwnData ownData) {}
