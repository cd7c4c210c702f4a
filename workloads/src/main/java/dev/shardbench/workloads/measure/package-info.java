/**
 * What is measured, and in which rounds? Workloads, their probes and their samples, over drivers
 * and a clock.
 */
@NullMarked
package dev.shardbench.workloads.measure;

import org.jspecify.annotations.NullMarked;
