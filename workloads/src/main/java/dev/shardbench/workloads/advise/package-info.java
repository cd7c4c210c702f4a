/** Which layout suits these searches best? The candidates, and the search over them. */
@NullMarked
package dev.shardbench.workloads.advise;

import org.jspecify.annotations.NullMarked;
