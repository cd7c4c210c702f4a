/**
 * Where would the documents go? Routes a file's documents on paper, for each candidate key and
 * layout, with no cluster.
 */
@NullMarked
package dev.shardbench.workloads.skew;

import org.jspecify.annotations.NullMarked;
