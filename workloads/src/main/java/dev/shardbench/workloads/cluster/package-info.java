/**
 * How do we talk to Elasticsearch and OpenSearch? Starts or reaches a cluster, administers it, and
 * undoes our changes.
 */
@NullMarked
package dev.shardbench.workloads.cluster;

import org.jspecify.annotations.NullMarked;
