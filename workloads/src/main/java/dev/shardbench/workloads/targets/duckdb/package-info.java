/** How is a variant loaded into embedded DuckDB, and how is it called? */
@NullMarked
package dev.shardbench.workloads.targets.duckdb;

import org.jspecify.annotations.NullMarked;
