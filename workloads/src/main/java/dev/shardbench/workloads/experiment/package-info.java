/** What is to be compared? The immutable model of an experiment, which knows no server. */
@NullMarked
package dev.shardbench.workloads.experiment;

import org.jspecify.annotations.NullMarked;
