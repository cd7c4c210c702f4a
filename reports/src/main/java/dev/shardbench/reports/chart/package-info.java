/**
 * How is a series of numbers drawn? The only package that knows XChart: plots go in, and small PNG
 * images come out.
 */
@NullMarked
package dev.shardbench.reports.chart;

import org.jspecify.annotations.NullMarked;
