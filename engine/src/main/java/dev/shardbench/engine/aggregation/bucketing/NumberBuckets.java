package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.aggregation.request.Definition;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.json.Scalar;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The buckets of a {@code histogram}. A step is a whole number of intervals from the offset. */
public record NumberBuckets(
    BoundField field, Definition.Histogram histogram, double firstStep, long width)
    implements Bucketing.OfField {
  private static final double EXACT_IN_A_DOUBLE = 0x1p52;

  /** The span bounds the field's values in the shard. */
  static NumberBuckets of(BoundField field, Definition.Histogram histogram, ValueRange span) {
    Encoding encoding = field.column().encoding();
    double firstStep = step(histogram, encoding.decode(span.min()));
    double lastStep = step(histogram, encoding.decode(span.max()));
    boolean countable =
        Math.abs(firstStep) < EXACT_IN_A_DOUBLE && Math.abs(lastStep) < EXACT_IN_A_DOUBLE;
    long width = span.isEmpty() ? 0 : countable ? (long) (lastStep - firstStep) + 1 : UNBOUNDED;
    return new NumberBuckets(field, histogram, firstStep, width);
  }

  @Override
  public RowSink open(SegmentColumns segment, RowSink next) throws IOException {
    RowSink distinct = RowFilters.distinct(segment, field.column(), bounded(next));
    double[] numbers = new double[RowBlock.CAPACITY];
    return segment.read(
        field.column(),
        rows -> {
          field.column().encoding().decode(rows.values(), numbers, rows.size());
          encode(numbers, rows.values(), rows.size());
          distinct.accept(rows);
        });
  }

  @Override
  public BucketKey key(long code) {
    return new BucketKey.Floating(stepOf(code) * histogram.interval() + histogram.offset());
  }

  /** The key of the bucket that holds this number. */
  public double floor(double number) {
    return step(histogram, number) * histogram.interval() + histogram.offset();
  }

  /** The key after this one. It aims at the middle of the next bucket, so rounding cannot miss. */
  public double next(double key) {
    return floor(key + histogram.interval() + histogram.interval() / 2);
  }

  private RowSink bounded(RowSink next) {
    Definition.Bounds hard = histogram.axis().hard();
    if (hard.min() == null && hard.max() == null) {
      return next;
    }
    double min = number(hard.min(), Double.NEGATIVE_INFINITY);
    double max = number(hard.max(), Double.POSITIVE_INFINITY);
    return RowFilters.filter(
        code -> {
          double beforeOffset = stepOf(code) * histogram.interval();
          return min <= beforeOffset && beforeOffset <= max;
        },
        next);
  }

  /** A bound of a histogram as a number. */
  public static double number(@Nullable Scalar bound, double open) {
    return bound == null ? open : Double.parseDouble(bound.text());
  }

  private void encode(double[] numbers, long[] codes, int size) {
    for (int i = 0; i < size; i++) {
      double step = step(histogram, numbers[i]);
      codes[i] =
          width == UNBOUNDED ? Encoding.DOUBLE.encode(step + 0.0) : (long) (step - firstStep);
    }
  }

  private static double step(Definition.Histogram histogram, double number) {
    return Math.floor((number - histogram.offset()) / histogram.interval());
  }

  private double stepOf(long code) {
    return width == UNBOUNDED ? Encoding.DOUBLE.decode(code) : firstStep + (double) code;
  }
}
