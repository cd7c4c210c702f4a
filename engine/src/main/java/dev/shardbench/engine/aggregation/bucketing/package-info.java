/**
 * Which buckets does a document belong to? Each kind of bucket aggregation, bound to one shard,
 * turns documents into numeric codes.
 */
@NullMarked
package dev.shardbench.engine.aggregation.bucketing;

import org.jspecify.annotations.NullMarked;
