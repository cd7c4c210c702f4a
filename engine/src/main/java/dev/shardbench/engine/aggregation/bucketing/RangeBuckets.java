package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.aggregation.column.RowBuffer;
import dev.shardbench.engine.aggregation.column.Rows;
import dev.shardbench.engine.aggregation.column.Segment;
import dev.shardbench.engine.aggregation.column.Sink;
import dev.shardbench.engine.aggregation.column.Span;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The buckets of a {@code range} or {@code date_range}, which may overlap. A code is a position.
 */
public final class RangeBuckets implements Bucketing.OfField {

  /** A range as the response shows it, and the encoded values that it holds. */
  public record Range(@Nullable String key, double from, double to, Span values) {}

  private final BoundField field;
  private final List<Range> ranges;

  /** The codes of the ranges that can hold a value, by least value; then their ends. */
  private final int[] codes;

  private final long[] least;
  private final long[] greatest;
  private final long[] greatestSoFar;

  public RangeBuckets(BoundField field, List<Range> unsorted) {
    this.field = field;
    ranges =
        unsorted.stream()
            .sorted(Comparator.comparingDouble(Range::from).thenComparingDouble(Range::to))
            .toList();
    codes =
        IntStream.range(0, ranges.size())
            .filter(code -> !ranges.get(code).values().isEmpty())
            .toArray();
    least = new long[codes.length];
    greatest = new long[codes.length];
    greatestSoFar = new long[codes.length];
    for (int i = 0; i < codes.length; i++) {
      least[i] = ranges.get(codes[i]).values().least();
      greatest[i] = ranges.get(codes[i]).values().greatest();
      greatestSoFar[i] = i == 0 ? greatest[i] : Math.max(greatest[i], greatestSoFar[i - 1]);
    }
  }

  public List<Range> ranges() {
    return ranges;
  }

  @Override
  public BoundField field() {
    return field;
  }

  @Override
  public long width() {
    return ranges.size();
  }

  @Override
  public Key key(long code) {
    return new Key.Whole(code);
  }

  @Override
  public Sink open(Segment segment, Sink next) throws IOException {
    if (codes.length == 0) {
      return rows -> {};
    }
    if (IntStream.range(1, codes.length).anyMatch(i -> least[i] <= greatestSoFar[i - 1])) {
      return segment.read(field.column(), new Matcher(new RowBuffer(next)));
    }
    Sink coded = Stages.droppingNegative(Stages.distinct(segment, field.column(), next));
    return segment.read(
        field.column(),
        rows -> {
          encodeDisjoint(rows.values(), rows.size());
          coded.accept(rows);
        });
  }

  /** Where no ranges overlap, a value has one code, or -1. */
  private void encodeDisjoint(long[] values, int size) {
    for (int i = 0; i < size; i++) {
      int range = Span.countAtMost(least, values[i]) - 1;
      values[i] = range >= 0 && values[i] <= greatest[range] ? codes[range] : -1;
    }
  }

  private final class Matcher implements Sink {
    private final RowBuffer buffer;
    private int document = -1;
    private int owner;

    /** A document's values rise, so the ranges up to here have had their chance to hold it. */
    private int lastTried;

    Matcher(RowBuffer buffer) {
      this.buffer = buffer;
    }

    @Override
    public void accept(Rows rows) throws IOException {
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
      int last = Span.countAtMost(least, value) - 1;
      for (int range = last; range > lastTried && greatestSoFar[range] >= value; range--) {
        if (greatest[range] >= value) {
          buffer.add(document, owner, codes[range]);
        }
      }
      lastTried = last;
    }
  }
}
