/**
 * What is the right answer to a search, and how fast can it be had? The library's entry point: open
 * loaded indices, send a request, read the response and its trace.
 */
@NullMarked
package dev.shardbench.engine;

import org.jspecify.annotations.NullMarked;
