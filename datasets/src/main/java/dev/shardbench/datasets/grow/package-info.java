/** What would more documents of the same data look like? */
@NullMarked
package dev.shardbench.datasets.grow;

import org.jspecify.annotations.NullMarked;
