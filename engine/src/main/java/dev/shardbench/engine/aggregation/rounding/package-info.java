/** Which date bucket holds this instant? Calendar and fixed intervals, in any time zone. */
@NullMarked
package dev.shardbench.engine.aggregation.rounding;

import org.jspecify.annotations.NullMarked;
