/**
 * What is the answer to a query whose tables lie in different sources? A tree of steps is checked,
 * planned, and run with each step deferred until the values that it refers to exist.
 */
@NullMarked
package dev.shardbench.engine.select;

import org.jspecify.annotations.NullMarked;
