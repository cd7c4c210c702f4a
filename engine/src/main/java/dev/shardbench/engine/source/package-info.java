/**
 * How does a join read a table that it does not hold? As typed batches of columns from a {@link
 * dev.shardbench.engine.source.Source}, with one definition of how their values compare.
 */
@NullMarked
package dev.shardbench.engine.source;

import org.jspecify.annotations.NullMarked;
