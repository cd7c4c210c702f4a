/**
 * On how many documents is an experiment measured? On several sizes, if its decision is for more
 * than it has.
 */
@NullMarked
package dev.shardbench.workloads.size;

import org.jspecify.annotations.NullMarked;
