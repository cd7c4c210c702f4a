/** When is each call timed? Schedules, warm-up and samples, over drivers and a clock. */
@NullMarked
package dev.shardbench.workloads.measure;

import org.jspecify.annotations.NullMarked;
