/**
 * Do two variants give the same answer, and is it worth timing? Pure functions on JSON trees, since
 * a cluster takes requests that our engine cannot parse.
 */
@NullMarked
package dev.shardbench.workloads.answers;

import org.jspecify.annotations.NullMarked;
