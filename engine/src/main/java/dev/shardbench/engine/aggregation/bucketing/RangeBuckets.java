package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowBuffer;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.column.ValueRange;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The buckets of a range or date range aggregation, coded by position. They may overlap.
 *
 * @param codes those of the non-empty ranges, by lower bound; the other arrays hold their bounds
 */
public record RangeBuckets(
    BoundField field, List<Range> ranges, int[] codes, long[] min, long[] max, long[] runningMax)
    implements Bucketing.OfField {

  private static final int MAX_TABLE_VALUES = 1 << 16;

  /** A range as the response shows it, and the encoded values that it holds. */
  public record Range(@Nullable String key, double from, double to, ValueRange values) {}

  public static RangeBuckets of(BoundField field, List<Range> unsorted) {
    List<Range> ranges =
        unsorted.stream()
            .sorted(Comparator.comparingDouble(Range::from).thenComparingDouble(Range::to))
            .toList();
    int[] codes =
        IntStream.range(0, ranges.size())
            .filter(code -> !ranges.get(code).values().isEmpty())
            .toArray();
    long[] min = IntStream.of(codes).mapToLong(code -> ranges.get(code).values().min()).toArray();
    long[] max = IntStream.of(codes).mapToLong(code -> ranges.get(code).values().max()).toArray();
    long[] runningMax = new long[max.length];
    Arrays.setAll(runningMax, i -> i == 0 ? max[i] : Math.max(max[i], runningMax[i - 1]));
    return new RangeBuckets(field, ranges, codes, min, max, runningMax);
  }

  @Override
  public long width() {
    return ranges.size();
  }

  @Override
  public BucketKey key(long code) {
    return new BucketKey.Integral(code);
  }

  @Override
  public RowSink open(SegmentColumns segment, RowSink next) throws IOException {
    if (codes.length == 0) {
      return rows -> {};
    }
    if (IntStream.range(1, codes.length).anyMatch(i -> min[i] <= runningMax[i - 1])) {
      return segment.read(field.column(), new Matcher(new RowBuffer(next)));
    }
    RowSink coded = RowFilters.dropNegative(RowFilters.distinct(segment, field.column(), next));
    ValueRange stored = field.column().storedRange(segment.reader());
    int[] table = codeTable(stored, Math.min(MAX_TABLE_VALUES, segment.reader().maxDoc()));
    return segment.read(
        field.column(),
        rows -> {
          encodeDisjoint(rows.values(), rows.size(), stored.min(), table);
          coded.accept(rows);
        });
  }

  /** The code of each of these values, or none if they are too many. */
  private int[] codeTable(ValueRange values, int most) {
    int[] table = new int[values.isEmpty() || values.width() > most ? 0 : (int) values.width()];
    Arrays.fill(table, -1);
    for (int range = 0; range < codes.length && table.length > 0; range++) {
      ValueRange own = values.intersection(new ValueRange(min[range], max[range]));
      if (!own.isEmpty()) {
        int from = (int) (own.min() - values.min());
        Arrays.fill(table, from, from + (int) own.width(), codes[range]);
      }
    }
    return table;
  }

  /** Where no ranges overlap, a value has one code, or -1. The table starts at {@code first}. */
  private void encodeDisjoint(long[] values, int size, long first, int[] table) {
    for (int i = 0; i < size; i++) {
      long offset = values[i] - first;
      if (offset >= 0 && offset < table.length) {
        values[i] = table[(int) offset];
      } else {
        int range = ValueRange.countAtMost(min, values[i]) - 1;
        values[i] = range >= 0 && values[i] <= max[range] ? codes[range] : -1;
      }
    }
  }

  private final class Matcher implements RowSink {
    private final RowBuffer buffer;
    private int document = -1;
    private int owner;

    /** A document's values ascend, so the ranges up to this one need no second test. */
    private int lastTried;

    Matcher(RowBuffer buffer) {
      this.buffer = buffer;
    }

    @Override
    public void accept(RowBlock rows) throws IOException {
      for (int i = 0; i < rows.size(); i++) {
        if (rows.documents()[i] != document || rows.owners()[i] != owner) {
          document = rows.documents()[i];
          owner = rows.owners()[i];
          lastTried = -1;
        }
        match(rows.values()[i]);
      }
      buffer.flush();
    }

    private void match(long value) throws IOException {
      int last = ValueRange.countAtMost(min, value) - 1;
      for (int range = last; range > lastTried && runningMax[range] >= value; range--) {
        if (max[range] >= value) {
          buffer.add(document, owner, codes[range]);
        }
      }
      lastTried = last;
    }
  }
}
