/** How long does a call take? Warms up, then times the variants in interleaved rounds. */
@NullMarked
package dev.shardbench.workloads.measure;

import org.jspecify.annotations.NullMarked;
