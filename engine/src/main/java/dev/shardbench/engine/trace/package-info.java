/**
 * Why did a search take the time that it took? Exact counters, the paths taken or declined, and the
 * time of each phase.
 */
@NullMarked
package dev.shardbench.engine.trace;

import org.jspecify.annotations.NullMarked;
