package dev.shardbench.engine.source;

import java.util.function.Consumer;

/**
 * A store of tables that is only read. Several threads may call it at once. Every failure is a
 * {@link SourceException}, after which the batches already delivered must be thrown away.
 */
public interface Source extends AutoCloseable {
  /** The user's name for this source, which its errors carry. */
  String name();

  /**
   * The columns of a table: {@code table} or {@code schema.table} in a database; names separated by
   * commas among search indices, where a cluster also takes patterns. The answer is remembered
   * while the source is open.
   */
  TableSchema describe(String table);

  /**
   * Streams each matching row once, in no particular order, on the calling thread. The source
   * splits the keys and pages the rows as its limits demand; an empty key set makes no call.
   */
  void read(Read read, ReadCounters counters, Consumer<Batch> batches);

  @Override
  void close();
}
