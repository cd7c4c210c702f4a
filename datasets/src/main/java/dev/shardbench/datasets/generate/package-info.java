/**
 * What does built-in data look like? Seeded, streaming generators, each with its own mapping and
 * settings.
 */
@NullMarked
package dev.shardbench.datasets.generate;

import org.jspecify.annotations.NullMarked;
