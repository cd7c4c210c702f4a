/**
 * Where does a dataset live as a SQL table? In a DuckDB file, or in a PostgreSQL or ClickHouse
 * server that we start for the run. Only what is made here is ever written to.
 */
@NullMarked
package dev.shardbench.workloads.database;

import org.jspecify.annotations.NullMarked;
