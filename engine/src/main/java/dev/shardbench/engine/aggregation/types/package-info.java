/**
 * What does each type of aggregation do? One class for each, which parses it, plans its collection
 * on a shard, and reduces the shards to the response.
 */
@NullMarked
package dev.shardbench.engine.aggregation.types;

import org.jspecify.annotations.NullMarked;
