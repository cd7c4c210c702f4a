/**
 * Does this request fit in the heap? A budget that follows the heap's size, so that a request is
 * refused before memory runs out.
 */
@NullMarked
package dev.shardbench.engine.memory;

import org.jspecify.annotations.NullMarked;
