package dev.shardbench.workloads.measure;

/** One request on one variant. */
public record CaseId(String request, String variant) {}
