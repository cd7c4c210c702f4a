/** Which options do several types of aggregation share? Immutable records that know no mapping. */
@NullMarked
package dev.shardbench.engine.aggregation.request;

import org.jspecify.annotations.NullMarked;
