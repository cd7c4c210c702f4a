/**
 * How do documents become shards on disk? Parses and indexes batches on all cores, then joins them
 * in the order in which they came.
 */
@NullMarked
package dev.shardbench.engine.load;

import org.jspecify.annotations.NullMarked;
