/**
 * Can this segment be answered for less than a plain scan? One class per path: each checks its
 * conditions and its cost, and says why when it declines.
 */
@NullMarked
package dev.shardbench.engine.aggregation.fastpath;

import org.jspecify.annotations.NullMarked;
