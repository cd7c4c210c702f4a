/**
 * Which of its children's values does a hit carry? A graph of shared values whose size is known
 * before a byte is written, for flat and object projection alike.
 */
@NullMarked
package dev.shardbench.engine.join.projection;

import org.jspecify.annotations.NullMarked;
