/** Which changes may make a search faster, and when does each keep its answer? */
@NullMarked
package dev.shardbench.workloads.advise.rules;

import org.jspecify.annotations.NullMarked;
