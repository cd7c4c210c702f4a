/** How are concurrent calls made and timed? The load generator, and the workloads that use it. */
@NullMarked
package dev.shardbench.workloads.measure.load;

import org.jspecify.annotations.NullMarked;
