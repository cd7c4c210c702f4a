/** Which targets are there? The one place that names them all. */
@NullMarked
package dev.shardbench.workloads.targets.registry;

import org.jspecify.annotations.NullMarked;
