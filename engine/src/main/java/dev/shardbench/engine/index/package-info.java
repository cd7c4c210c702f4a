/**
 * What does an index hold, and on which shard? Mappings, value encodings, routing, and the readers
 * of shards on disk.
 */
@NullMarked
package dev.shardbench.engine.index;

import org.jspecify.annotations.NullMarked;
