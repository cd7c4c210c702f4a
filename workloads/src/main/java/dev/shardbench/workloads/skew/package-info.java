/**
 * Where would the documents go? Computes the shard of each of a file's documents, for each
 * candidate key and layout, with no cluster.
 */
@NullMarked
package dev.shardbench.workloads.skew;

import org.jspecify.annotations.NullMarked;
