package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.aggregation.column.Encoding;
import dev.shardbench.engine.aggregation.column.Rows;
import dev.shardbench.engine.aggregation.column.Segment;
import dev.shardbench.engine.aggregation.column.Sink;
import dev.shardbench.engine.aggregation.column.Span;
import dev.shardbench.engine.aggregation.rounding.Boundaries;
import dev.shardbench.engine.aggregation.rounding.Rounding;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The buckets of a {@code date_histogram}.
 *
 * @param boundaries if they were worth listing, codes number them; otherwise a code is the key
 * @param allowed the keys inside the hard bounds
 * @param extendedMin the key that empty buckets reach back to
 * @param extendedMax the key that they reach forward to
 */
public record DateBuckets(
    BoundField field,
    Rounding rounding,
    @Nullable Boundaries boundaries,
    Span allowed,
    @Nullable Long extendedMin,
    @Nullable Long extendedMax)
    implements Bucketing.OfField {

  @Override
  public long width() {
    return boundaries == null ? UNBOUNDED : boundaries.buckets();
  }

  @Override
  public Sink open(Segment segment, Sink next) throws IOException {
    Sink bounded = allowed.equals(Span.EVERYTHING) ? next : Stages.keeping(this::allows, next);
    Sink distinct = Stages.distinct(segment, field.column(), bounded);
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
  public Key key(long code) {
    return new Key.Whole(start(code));
  }

  private long start(long code) {
    return boundaries == null ? code : boundaries.start((int) code);
  }

  private void encode(Rows rows) {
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
