/**
 * What does a search ask for? Immutable records for queries and hits, and the parsers that make
 * them.
 */
@NullMarked
package dev.shardbench.engine.request;

import org.jspecify.annotations.NullMarked;
