/**
 * What answers a variant? Provisions and loads each one, and gives an endpoint for each of its
 * calls.
 */
@NullMarked
package dev.shardbench.workloads.target;

import org.jspecify.annotations.NullMarked;
