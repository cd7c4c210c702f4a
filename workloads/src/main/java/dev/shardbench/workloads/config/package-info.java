/** How is a YAML file read? Typed access to its entries, with the line of every mistake. */
@NullMarked
package dev.shardbench.workloads.config;

import org.jspecify.annotations.NullMarked;
