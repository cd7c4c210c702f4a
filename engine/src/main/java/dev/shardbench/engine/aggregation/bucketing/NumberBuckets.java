package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.column.ValueRange;
import java.io.IOException;

/** The buckets of a {@code histogram}. */
public record NumberBuckets(BoundField field, Steps steps, double firstStep, long width)
    implements Bucketing.OfField {
  private static final double EXACT_IN_A_DOUBLE = 0x1p52;

  /**
   * A step is a whole number of intervals from the offset. A hard bound is NaN where it is open.
   */
  public record Steps(double interval, double offset, double hardMin, double hardMax) {
    /** The key of the bucket that holds this number. */
    public double floor(double number) {
      return key(of(number));
    }

    /**
     * The key after this one. It aims at the middle of the next bucket, so rounding cannot miss.
     */
    public double next(double key) {
      return floor(key + interval + interval / 2);
    }

    double of(double number) {
      return Math.floor((number - offset) / interval);
    }

    double key(double step) {
      return step * interval + offset;
    }

    boolean allows(double step) {
      return !(step * interval < hardMin || step * interval > hardMax);
    }
  }

  /** The span bounds the field's values in the shard. */
  public static NumberBuckets of(BoundField field, Steps steps, ValueRange span) {
    Encoding encoding = field.column().encoding();
    double firstStep = steps.of(encoding.decode(span.min()));
    double lastStep = steps.of(encoding.decode(span.max()));
    boolean countable =
        Math.abs(firstStep) < EXACT_IN_A_DOUBLE && Math.abs(lastStep) < EXACT_IN_A_DOUBLE;
    long width = span.isEmpty() ? 0 : countable ? (long) (lastStep - firstStep) + 1 : UNBOUNDED;
    return new NumberBuckets(field, steps, firstStep, width);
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
    return new BucketKey.Floating(steps.key(stepOf(code)));
  }

  private RowSink bounded(RowSink next) {
    return Double.isNaN(steps.hardMin()) && Double.isNaN(steps.hardMax())
        ? next
        : RowFilters.filter(code -> steps.allows(stepOf(code)), next);
  }

  private void encode(double[] numbers, long[] codes, int size) {
    for (int i = 0; i < size; i++) {
      double step = steps.of(numbers[i]);
      codes[i] =
          width == UNBOUNDED ? Encoding.DOUBLE.encode(step + 0.0) : (long) (step - firstStep);
    }
  }

  private double stepOf(long code) {
    return width == UNBOUNDED ? Encoding.DOUBLE.decode(code) : firstStep + (double) code;
  }
}
