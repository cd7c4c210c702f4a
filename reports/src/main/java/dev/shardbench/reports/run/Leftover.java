package dev.shardbench.reports.run;

/**
 * An index or a cluster setting that Shardbench could not remove from an existing cluster.
 *
 * @param cluster its address
 * @param what such as "the index shardbench-1a2b-layout1-orders"
 * @param removal the call that removes it, as Kibana's console takes it
 * @param cause why that call failed
 */
public record Leftover(String cluster, String what, String removal, String cause) {}
