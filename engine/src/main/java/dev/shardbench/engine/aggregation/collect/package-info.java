/**
 * What has a shard counted so far? A plan per aggregation, and the tables of counts and metrics
 * that a scan fills.
 */
@NullMarked
package dev.shardbench.engine.aggregation.collect;

import org.jspecify.annotations.NullMarked;
