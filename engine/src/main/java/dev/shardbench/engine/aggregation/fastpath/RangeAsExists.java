package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.column.ValueRange;
import java.io.IOException;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.search.FieldExistsQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;

/**
 * Runs a range query that covers all of a segment's values as {@code exists}, or as match-all if
 * every document has a value. Match-all enables the paths that count from metadata.
 */
final class RangeAsExists {
  private RangeAsExists() {}

  static PathOutcome check(SegmentMatches.Range range, LeafReader segment) throws IOException {
    PointValues points = segment.getPointValues(range.field());
    if (points == null
        || segment.getFieldInfos().fieldInfo(range.field()).getDocValuesType()
            == DocValuesType.NONE) {
      return PathOutcome.NOT_INDEXED;
    }
    ValueRange values = ValueRange.of(points);
    return range.values().intersection(values).equals(values)
        ? PathOutcome.TAKEN
        : PathOutcome.RANGE_CUTS_VALUES;
  }

  static Query simplify(SegmentMatches.Range range, LeafReader segment) throws IOException {
    return segment.getPointValues(range.field()).getDocCount() == segment.maxDoc()
        ? new MatchAllDocsQuery()
        : new FieldExistsQuery(range.field());
  }
}
