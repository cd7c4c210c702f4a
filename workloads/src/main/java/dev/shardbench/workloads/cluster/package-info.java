/**
 * How do we talk to Elasticsearch? Starts a cluster, sets it up, loads it and sends it searches.
 */
@NullMarked
package dev.shardbench.workloads.cluster;

import org.jspecify.annotations.NullMarked;
