package dev.shardbench.workloads.worker;

import dev.shardbench.reports.run.PathNote;
import java.util.List;
import java.util.Map;

/** The response to an untimed call, and what is known of how it was made. */
public record Reply(
    byte[] response, long nanos, Map<String, Long> counters, List<PathNote> paths) {}
