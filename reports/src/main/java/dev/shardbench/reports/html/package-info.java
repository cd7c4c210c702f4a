/**
 * What does the reader of a run see? One offline page: findings first, detail folded. These classes
 * lay out tables and plots; the templates in src/main/jte escape and print them.
 */
@NullMarked
package dev.shardbench.reports.html;

import org.jspecify.annotations.NullMarked;
