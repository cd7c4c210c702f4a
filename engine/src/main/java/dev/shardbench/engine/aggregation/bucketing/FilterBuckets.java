package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;

/** A bucket per query. A code is a position, and the other bucket's is last. */
public record FilterBuckets(List<Query> queries, List<Weight> filters, boolean hasOtherBucket)
    implements Bucketing {

  @Override
  public long width() {
    return filters.size() + (hasOtherBucket ? 1L : 0L);
  }

  @Override
  public BucketKey key(long code) {
    return new BucketKey.Integral(code);
  }

  @Override
  public RowSink open(SegmentColumns segment, RowSink next) throws IOException {
    List<FilterMatcher.Filter> open = new ArrayList<>();
    for (int code = 0; code < filters.size(); code++) {
      ScorerSupplier supplier = segment.matching(filters.get(code));
      if (supplier != null) {
        open.add(new FilterMatcher.Filter(code, supplier.get(segment.expectedRows())));
      }
    }
    return new FilterMatcher(
        open, hasOtherBucket ? filters.size() : FilterMatcher.NO_OTHER_BUCKET, next);
  }
}
