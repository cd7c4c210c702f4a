/**
 * How are PostgreSQL, DuckDB, ClickHouse and Elasticsearch read as sources? Each is opened from a
 * {@link dev.shardbench.workloads.source.SourceAddress}, and is never written to.
 */
@NullMarked
package dev.shardbench.workloads.source;

import org.jspecify.annotations.NullMarked;
