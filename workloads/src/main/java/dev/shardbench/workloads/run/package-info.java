/**
 * What happens in a run? Takes experiments through loading, the answer check and rounds, to a
 * record.
 */
@NullMarked
package dev.shardbench.workloads.run;

import org.jspecify.annotations.NullMarked;
