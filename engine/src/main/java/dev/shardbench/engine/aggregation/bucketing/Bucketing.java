package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import java.io.IOException;

/** Sorts one shard's documents into buckets, known by codes that rise as their keys do. */
public sealed interface Bucketing permits Bucketing.OfField, FilterBuckets {
  long UNBOUNDED = Long.MAX_VALUE;

  /** Codes run from 0 up to this; or are any longs, if it is {@link #UNBOUNDED}. */
  long width();

  /** A stage that passes on a row for each bucket of each row, with the code as its value. */
  RowSink open(SegmentColumns segment, RowSink next) throws IOException;

  BucketKey key(long code) throws IOException;

  /** Buckets that depend on the values of one field. */
  sealed interface OfField extends Bucketing
      permits OfTerms, DateBuckets, NumberBuckets, RangeBuckets {
    BoundField field();
  }

  /** A bucket per distinct value. */
  sealed interface OfTerms extends OfField permits KeywordTerms, NumericTerms {
    /** The same, for only these codes, which must be sorted. They are numbered afresh. */
    OfTerms only(long[] codes);

    /** The code of every value in the shard, whether or not its documents match or live. */
    long[] allCodes() throws IOException;
  }
}
