/**
 * What is the response to a search? Searches shards in parallel, merges their results, fetches the
 * hits and writes the JSON.
 */
@NullMarked
package dev.shardbench.engine.search;

import org.jspecify.annotations.NullMarked;
