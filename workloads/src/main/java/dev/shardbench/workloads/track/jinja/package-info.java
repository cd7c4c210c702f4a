/**
 * What does a track's template give? Jinjava reads it, with Python's rules for its values and
 * within the track's own files.
 */
@NullMarked
package dev.shardbench.workloads.track.jinja;

import org.jspecify.annotations.NullMarked;
