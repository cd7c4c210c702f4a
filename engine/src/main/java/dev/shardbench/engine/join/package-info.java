/**
 * What do local and cluster joins share? The checks on key types and projected names, and the log
 * of planner decisions for the response and the trace.
 */
@NullMarked
package dev.shardbench.engine.join;

import org.jspecify.annotations.NullMarked;
