/**
 * What was seen, how sure are we, and how is it shown? {@link dev.shardbench.reports.Report} turns
 * a run record into its files, text and exit status.
 */
@NullMarked
package dev.shardbench.reports;

import org.jspecify.annotations.NullMarked;
