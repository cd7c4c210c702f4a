/**
 * Did this change make it slower? Sets a candidate beside its base, in time or in counters, and
 * finds out what such a gate can detect.
 */
@NullMarked
package dev.shardbench.ci.gate;

import org.jspecify.annotations.NullMarked;
