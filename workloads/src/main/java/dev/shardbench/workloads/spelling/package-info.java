/** What did the user mean? Finds the known name nearest to a misspelt one. */
@NullMarked
package dev.shardbench.workloads.spelling;

import org.jspecify.annotations.NullMarked;
