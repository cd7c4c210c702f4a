/**
 * Which records does a user's file hold? Readers turn JSON, CSV and Parquet into JSON documents,
 * each with its place.
 */
@NullMarked
package dev.shardbench.datasets.read;

import org.jspecify.annotations.NullMarked;
