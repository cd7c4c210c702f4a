/**
 * How do people and pipelines call Shardbench? The commands, their output and their exit statuses.
 */
@NullMarked
package dev.shardbench.ci.cli;

import org.jspecify.annotations.NullMarked;
