/** What is in a search body? One lenient view, which takes clauses that it does not know. */
@NullMarked
package dev.shardbench.workloads.search;

import org.jspecify.annotations.NullMarked;
