/**
 * How many rounds are made? A fixed number, or as many as settle the comparisons within the budget.
 */
@NullMarked
package dev.shardbench.workloads.measure.stopping;

import org.jspecify.annotations.NullMarked;
