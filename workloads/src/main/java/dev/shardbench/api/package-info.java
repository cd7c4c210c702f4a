/**
 * How does a test run an experiment? This package is Shardbench's public API, and is kept from
 * release to release. So is the engine's, as its reference shows it. All others may change.
 */
@NullMarked
package dev.shardbench.api;

import org.jspecify.annotations.NullMarked;
