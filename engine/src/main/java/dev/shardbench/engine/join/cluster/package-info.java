/**
 * How does a join run on a cluster that has no join query? A coordinator reads the children's keys,
 * and sends one search in which each join has become a list of terms.
 */
@NullMarked
package dev.shardbench.engine.join.cluster;

import org.jspecify.annotations.NullMarked;
