package dev.shardbench.engine.column;

import dev.shardbench.engine.memory.BoundedCache;
import java.io.IOException;
import java.util.Optional;
import org.apache.lucene.index.LeafReader;

/**
 * Decoded columns, up to a number of bytes, shared by all the searches of an engine. It holds
 * nothing that depends on a request.
 */
public final class ColumnCache {
  /** An eighth of the heap, and at most 512 MiB. */
  public static final long DEFAULT_BYTES =
      Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 8);

  private record Key(LeafReader segment, String field) {}

  private final BoundedCache columns;

  /** A bound of 0 turns the cache off. */
  public ColumnCache(long maxBytes) {
    columns = new BoundedCache(maxBytes);
  }

  public boolean isOff() {
    return columns.maxBytes() == 0;
  }

  /** The size of the decoded columns that it holds now. */
  public long bytes() {
    return columns.bytes();
  }

  /** The column, if it has been decoded already. */
  public Optional<DecodedColumn> find(LeafReader segment, FieldColumn column) {
    return columns.find(new Key(segment, column.field()), DecodedColumn.class);
  }

  /** Decodes a column, unless there is no room. A multi-valued one needs a count of its values. */
  public Optional<DecodedColumn> load(LeafReader segment, FieldColumn column) throws IOException {
    boolean single = column.isSingleValued(segment);
    return columns.load(
        new Key(segment, column.field()),
        DecodedColumn.class,
        single
            ? SingleValuedColumn.bytesNeeded(segment, column)
            : MultiValuedColumn.bytesNeeded(segment, column),
        () ->
            single
                ? SingleValuedColumn.decode(segment, column)
                : MultiValuedColumn.decode(segment, column));
  }
}
