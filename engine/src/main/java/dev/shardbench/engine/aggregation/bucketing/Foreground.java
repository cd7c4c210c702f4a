package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import java.util.Arrays;

/**
 * The one bucket of the documents whose terms {@code significant_terms} sets against the shard's.
 *
 * @param shardDocuments the deleted ones too
 * @param frequencies how many of those have each term, by its global ordinal
 */
public record Foreground(long shardDocuments, int[] frequencies) implements Bucketing {
  @Override
  public long width() {
    return 1;
  }

  @Override
  public RowSink open(SegmentColumns segment, RowSink next) {
    return rows -> {
      Arrays.fill(rows.values(), 0, rows.size(), 0);
      next.accept(rows);
    };
  }

  @Override
  public BucketKey key(long code) {
    return new BucketKey.Integral(code);
  }
}
