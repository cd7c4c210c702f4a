/**
 * Which records does a user's file hold? Readers turn NDJSON and CSV into JSON documents, each with
 * its line.
 */
@NullMarked
package dev.shardbench.datasets.read;

import org.jspecify.annotations.NullMarked;
