/**
 * What was seen in a run? The raw record, and the file that keeps it. Every verdict and report is a
 * pure function of this record.
 */
@NullMarked
package dev.shardbench.reports.run;

import org.jspecify.annotations.NullMarked;
