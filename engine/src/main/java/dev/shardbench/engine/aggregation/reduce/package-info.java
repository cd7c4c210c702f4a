/** Which buckets does the response have? Picks, merges and orders the buckets of all shards. */
@NullMarked
package dev.shardbench.engine.aggregation.reduce;

import org.jspecify.annotations.NullMarked;
