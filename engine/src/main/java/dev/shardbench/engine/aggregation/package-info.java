/**
 * What do the documents that match a search add up to? Parses aggregations, runs them on each
 * shard, and reduces the shards to one answer.
 */
@NullMarked
package dev.shardbench.engine.aggregation;

import org.jspecify.annotations.NullMarked;
