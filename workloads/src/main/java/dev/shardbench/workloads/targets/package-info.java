/** What can answer a request? The interfaces that each target implements, and what they share. */
@NullMarked
package dev.shardbench.workloads.targets;

import org.jspecify.annotations.NullMarked;
