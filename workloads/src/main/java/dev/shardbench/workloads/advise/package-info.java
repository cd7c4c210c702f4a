/** Which changes make an experiment's searches faster, with the same answers? */
@NullMarked
package dev.shardbench.workloads.advise;

import org.jspecify.annotations.NullMarked;
