package dev.shardbench.workloads.database;

import dev.shardbench.datasets.Dataset;
import dev.shardbench.workloads.source.SourceAddress;
import java.util.List;

/**
 * A database of our own, to load and then read as a source. It fails with {@link
 * dev.shardbench.workloads.provision.ServerException}.
 */
public sealed interface Database extends AutoCloseable permits DuckDbFile, DatabaseServer {

  /** A table's live rows, and the bytes on disk of those and of its indices. */
  record Loaded(long rows, long bytes) {}

  /**
   * Creates a table with the column {@code _id} and one for each field, which is a list if some
   * document has several values. Deleted and replaced documents are left out.
   *
   * @param keyColumns what rows will be looked up by, most important first. They are indexed, or
   *     sorted by; a name that is not a single-valued column is ignored
   */
  Loaded load(String table, Dataset dataset, List<String> keyColumns);

  /** An address from which any process can read the tables, with no password. */
  SourceAddress address(String sourceName);

  /** Such as {@code PostgreSQL 15.18}. */
  String version();

  @Override
  void close();
}
