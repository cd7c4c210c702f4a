package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.aggregation.request.TermFilter;
import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.column.LongHashTable;
import dev.shardbench.engine.column.RowBlock;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.json.Scalar;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.function.LongPredicate;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.jspecify.annotations.Nullable;

/** A bucket per number, date or boolean. The code is the offset from the shard's minimum. */
public final class NumericTerms implements Bucketing.OfTerms {
  private final BoundField field;
  private final IndexReader shard;
  private final ValueRange span;
  private final long origin;
  private final @Nullable LongPredicate accepted;

  /** If not null, the only values that have buckets; a code is then a position in it. */
  private final long @Nullable [] chosen;

  private long @Nullable [] allCodes;

  private NumericTerms(
      BoundField field,
      IndexReader shard,
      ValueRange span,
      @Nullable LongPredicate accepted,
      long @Nullable [] chosen) {
    this.field = field;
    this.shard = shard;
    this.span = span;
    this.accepted = accepted;
    this.chosen = chosen;
    origin = span.width() == UNBOUNDED ? 0 : span.min();
  }

  public static NumericTerms of(
      BoundField field,
      IndexReader shard,
      @Nullable TermFilter include,
      @Nullable TermFilter exclude)
      throws IOException {
    LongPredicate accepted = include == null ? null : matching(field, include);
    if (exclude != null) {
      LongPredicate notExcluded = matching(field, exclude).negate();
      accepted = accepted == null ? notExcluded : accepted.and(notExcluded);
    }
    return new NumericTerms(field, shard, field.column().span(shard), accepted, null);
  }

  /** Filters see a float as the double that its bucket shows. */
  private static LongPredicate matching(BoundField field, TermFilter filter) {
    Encoding encoding = field.column().encoding();
    LongPredicate test;
    if (filter instanceof TermFilter.Partition part) {
      test = value -> Math.floorMod(mix64(value), part.count()) == part.number();
    } else {
      LongHashTable values = new LongHashTable(4, 0.75);
      for (Scalar value : ((TermFilter.Values) filter).values()) {
        values.add(
            encoding.isFloatingPoint()
                ? Encoding.DOUBLE.encode(field.format().parseDouble(value))
                : field.format().parseLong(value));
      }
      test = values::contains;
    }
    return encoding == Encoding.FLOAT
        ? value -> test.test(Encoding.DOUBLE.encode(encoding.decode(value)))
        : test;
  }

  /** Stafford's 64-bit mix, variant 9: the hash by which Elasticsearch partitions numeric terms. */
  private static long mix64(long value) {
    long mixed = (value ^ (value >>> 32)) * 0x4CD6944C5CC20B6DL;
    mixed = (mixed ^ (mixed >>> 29)) * 0xFC12C5B19D3259E9L;
    return mixed ^ (mixed >>> 32);
  }

  @Override
  public BoundField field() {
    return field;
  }

  @Override
  public long width() {
    return chosen == null ? span.width() : chosen.length;
  }

  @Override
  public RowSink open(SegmentColumns segment, RowSink next) throws IOException {
    RowSink distinct = RowFilters.distinct(segment, field.column(), next);
    if (chosen != null) {
      return segment.read(field.column(), choosing(chosen, RowFilters.dropNegative(distinct)));
    }
    RowSink coded =
        rows -> {
          subtract(origin, rows.values(), rows.size());
          distinct.accept(rows);
        };
    return segment.read(
        field.column(), accepted == null ? coded : RowFilters.filter(accepted, coded));
  }

  private static void subtract(long origin, long[] values, int size) {
    for (int i = 0; i < size; i++) {
      values[i] -= origin;
    }
  }

  private static RowSink choosing(long[] chosen, RowSink next) {
    LongHashTable codes = new LongHashTable(Math.max(chosen.length, RowBlock.CAPACITY), 0.75);
    for (int code = 0; code < chosen.length; code++) {
      codes.put(chosen[code], code);
    }
    return rows -> {
      long[] values = rows.values();
      for (int i = 0; i < rows.size(); i++) {
        values[i] = codes.getOrDefault(values[i], -1);
      }
      next.accept(rows);
    };
  }

  @Override
  public BucketKey key(long code) {
    Encoding encoding = field.column().encoding();
    return encoding.isFloatingPoint()
        ? new BucketKey.Floating(encoding.decode(value(code)))
        : new BucketKey.Integral(value(code));
  }

  @Override
  public NumericTerms only(long[] codes) {
    return new NumericTerms(
        field, shard, span, null, Arrays.stream(codes).map(this::value).toArray());
  }

  @Override
  public long[] allCodes() throws IOException {
    if (allCodes == null) {
      LongHashTable codes = new LongHashTable(4, 0.75);
      RowSink gather =
          rows -> {
            for (int i = 0; i < rows.size(); i++) {
              codes.add(rows.values()[i]);
            }
          };
      for (LeafReaderContext leaf : shard.leaves()) {
        int documents = leaf.reader().maxDoc();
        new BlockCollector(open(new SegmentColumns(leaf, documents, Map.of()), gather), 0)
            .addRange(0, documents, null);
      }
      allCodes = codes.toArray();
    }
    return allCodes;
  }

  private long value(long code) {
    return chosen == null ? code + origin : chosen[(int) code];
  }
}
