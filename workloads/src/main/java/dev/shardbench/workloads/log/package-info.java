/**
 * What did a log of searches ask? It reads the formats, groups the searches by shape, and makes a
 * request of each.
 */
@NullMarked
package dev.shardbench.workloads.log;

import org.jspecify.annotations.NullMarked;
