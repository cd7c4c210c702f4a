/** What happens in a run? Takes each experiment through deploy, verify, measure and record. */
@NullMarked
package dev.shardbench.workloads.run;

import org.jspecify.annotations.NullMarked;
