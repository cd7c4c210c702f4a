/**
 * What does a Rally track or an OpenSearch Benchmark workload ask for, and where are its documents?
 */
@NullMarked
package dev.shardbench.workloads.track;

import org.jspecify.annotations.NullMarked;
