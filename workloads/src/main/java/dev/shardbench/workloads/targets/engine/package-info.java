/** How is a variant loaded into our own engine, and how is it called? */
@NullMarked
package dev.shardbench.workloads.targets.engine;

import org.jspecify.annotations.NullMarked;
