package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.aggregation.rounding.Boundaries;
import dev.shardbench.engine.aggregation.rounding.Rounding;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.column.ValueRange;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The buckets of a {@code date_histogram}.
 *
 * @param boundaries precomputed bucket starts, which the codes index; if null, a code is the key
 * @param allowed the keys inside the hard bounds
 * @param extendedMin the key that empty buckets reach back to
 * @param extendedMax the key that they reach forward to
 */
public record DateBuckets(
    BoundField field,
    Rounding rounding,
    @Nullable Boundaries boundaries,
    ValueRange allowed,
    @Nullable Long extendedMin,
    @Nullable Long extendedMax)
    implements Bucketing.OfField {

  @Override
  public long width() {
    return boundaries == null ? UNBOUNDED : boundaries.buckets();
  }

  @Override
  public RowSink open(SegmentColumns segment, RowSink next) throws IOException {
    RowSink bounded =
        allowed.equals(ValueRange.EVERYTHING) ? next : RowFilters.filter(this::allows, next);
    RowSink distinct = RowFilters.distinct(segment, field.column(), bounded);
    return segment.read(
        field.column(),
        rows -> {
          encode(rows);
          distinct.accept(rows);
        });
  }

  public boolean allows(long code) {
    return allowed.contains(start(code));
  }

  @Override
  public BucketKey key(long code) {
    return new BucketKey.Integral(start(code));
  }

  private long start(long code) {
    return boundaries == null ? code : boundaries.start((int) code);
  }

  private void encode(RowBlock rows) {
    long[] values = rows.values();
    Encoding encoding = field.column().encoding();
    if (encoding.isFloatingPoint()) {
      for (int i = 0; i < rows.size(); i++) {
        values[i] = (long) encoding.decode(values[i]);
      }
    }
    if (boundaries != null) {
      boundaries.locate(values, rows.size());
    } else {
      for (int i = 0; i < rows.size(); i++) {
        values[i] = rounding.floor(values[i]);
      }
    }
  }
}
