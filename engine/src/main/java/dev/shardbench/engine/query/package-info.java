/**
 * Which documents match, and how well? Turns a parsed query into Lucene's, by the types in a
 * mapping.
 */
@NullMarked
package dev.shardbench.engine.query;

import org.jspecify.annotations.NullMarked;
