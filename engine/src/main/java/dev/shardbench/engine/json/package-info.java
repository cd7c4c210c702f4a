/**
 * Is this JSON what we expect, and if not, where is the mistake? A strict reader whose every value
 * knows its path, and the exceptions that report it.
 */
@NullMarked
package dev.shardbench.engine.json;

import org.jspecify.annotations.NullMarked;
