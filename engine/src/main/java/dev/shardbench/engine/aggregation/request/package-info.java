/**
 * What does the user ask to have aggregated? Immutable records and their strict parser, which know
 * no mapping.
 */
@NullMarked
package dev.shardbench.engine.aggregation.request;

import org.jspecify.annotations.NullMarked;
