/**
 * Is each variant faster than its baseline, did the expectations hold, and how did the run end?
 * Every report and the exit status come from these verdicts.
 */
@NullMarked
package dev.shardbench.reports.verdict;

import org.jspecify.annotations.NullMarked;
