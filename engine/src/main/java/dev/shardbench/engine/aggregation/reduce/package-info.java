/**
 * What is the answer over all shards? Picks, merges and orders buckets from the top down, and
 * writes them as Elasticsearch does.
 */
@NullMarked
package dev.shardbench.engine.aggregation.reduce;

import org.jspecify.annotations.NullMarked;
