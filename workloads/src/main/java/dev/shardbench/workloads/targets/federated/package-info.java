/** How are the sources of cross-source queries started and loaded, and how are they called? */
@NullMarked
package dev.shardbench.workloads.targets.federated;

import org.jspecify.annotations.NullMarked;
