/** What time is it, and how do tasks run side by side? Tests put a fake clock in its place. */
@NullMarked
package dev.shardbench.workloads.clock;

import org.jspecify.annotations.NullMarked;
