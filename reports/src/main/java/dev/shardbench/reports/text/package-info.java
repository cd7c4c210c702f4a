/**
 * How is a verdict put into words? The sentences that all reports share, and the console, Markdown
 * and JSON summaries.
 */
@NullMarked
package dev.shardbench.reports.text;

import org.jspecify.annotations.NullMarked;
