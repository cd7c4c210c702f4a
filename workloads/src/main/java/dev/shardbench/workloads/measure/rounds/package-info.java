/** How does one client time the variants in turns? Plain rounds, their warm-up and their strata. */
@NullMarked
package dev.shardbench.workloads.measure.rounds;

import org.jspecify.annotations.NullMarked;
