package dev.shardbench.reports.run;

import org.jspecify.annotations.Nullable;

/**
 * One round's number for one variant and request.
 *
 * @param round pairs this with the other variants' rounds; unique across launches
 * @param launch which start of the servers it belongs to
 * @param meanNanos at a fixed rate, latency from the planned start; otherwise service time
 * @param allocatedBytes per call
 */
public record Round(
    int round,
    int launch,
    double meanNanos,
    long calls,
    @Nullable Double allocatedBytes,
    @Nullable UnderLoad load) {}
