/**
 * What data? A data entry is produced once, into a file that every variant replays with the same
 * ids, bytes and deletions.
 */
@NullMarked
package dev.shardbench.datasets;

import org.jspecify.annotations.NullMarked;
