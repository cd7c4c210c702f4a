/**
 * What do all joins share, wherever they run? The rule for which keys may meet, and the account of
 * what was planned, for the response and the trace.
 */
@NullMarked
package dev.shardbench.engine.join;

import org.jspecify.annotations.NullMarked;
