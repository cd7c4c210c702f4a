/**
 * What values do these documents have? Reads fields a block of documents at a time, from doc values
 * or from a bounded cache.
 */
@NullMarked
package dev.shardbench.engine.column;

import org.jspecify.annotations.NullMarked;
