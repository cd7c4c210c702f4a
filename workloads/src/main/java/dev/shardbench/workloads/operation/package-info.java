/** What kinds of request are there? Each owns its keys, its call and its kind of answer. */
@NullMarked
package dev.shardbench.workloads.operation;

import org.jspecify.annotations.NullMarked;
