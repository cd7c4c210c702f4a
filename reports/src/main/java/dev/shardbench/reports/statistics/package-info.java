/**
 * How large is a ratio, and how sure are we of it? Student's t on the logarithms of paired times.
 */
@NullMarked
package dev.shardbench.reports.statistics;

import org.jspecify.annotations.NullMarked;
