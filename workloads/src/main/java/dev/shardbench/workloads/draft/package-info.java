/** What is a first experiment on a user's own index, data and searches? */
@NullMarked
package dev.shardbench.workloads.draft;

import org.jspecify.annotations.NullMarked;
