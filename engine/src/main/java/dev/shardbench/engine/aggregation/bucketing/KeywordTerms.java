package dev.shardbench.engine.aggregation.bucketing;

import dev.shardbench.engine.aggregation.request.TermFilter;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.GlobalOrdinals;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.json.Scalar;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/** A bucket per keyword. The code is the global ordinal, unless keywords are left out or added. */
public final class KeywordTerms implements Bucketing.OfTerms {
  private static final int PARTITION_SEED = 31;

  /** Nested buckets repeat the same few keys, and each dictionary lookup decompresses a block. */
  private static final int MAX_CACHED_KEYS = 4096;

  private final BoundField field;
  private final GlobalOrdinals ordinals;
  private final SortedSetDocValues dictionary;
  private final int @Nullable [] ordinalOfCode;

  /** Shifted by one, for the missing ordinal. A keyword that is left out has -1. */
  private final int @Nullable [] codeOfOrdinal;

  /** The ordinal that documents with no value count under. */
  private final int missingOrdinal;

  private final Map<Long, BucketKey> keys = new HashMap<>();

  private KeywordTerms(
      BoundField field,
      GlobalOrdinals ordinals,
      SortedSetDocValues dictionary,
      int @Nullable [] ordinalOfCode,
      int missingOrdinal) {
    this.field = field;
    this.ordinals = ordinals;
    this.dictionary = dictionary;
    this.ordinalOfCode = ordinalOfCode;
    this.missingOrdinal = missingOrdinal;
    codeOfOrdinal =
        ordinalOfCode == null ? null : invert(ordinalOfCode, ordinals.count(), missingOrdinal);
  }

  public static KeywordTerms of(
      BoundField field,
      IndexReader shard,
      GlobalOrdinals ordinals,
      @Nullable TermFilter include,
      @Nullable TermFilter exclude)
      throws IOException {
    SortedSetDocValues dictionary = ordinals.dictionary(shard);
    BytesRef missing = field.missingKeyword();
    if (missing == null && include == null && exclude == null) {
      return new KeywordTerms(field, ordinals, dictionary, null, FieldColumn.MISSING_ORDINAL);
    }
    FixedBitSet kept = matching(include, dictionary, ordinals.count());
    if (exclude != null) {
      kept.andNot(matching(exclude, dictionary, ordinals.count()));
    }
    int found = missing == null ? -1 : (int) dictionary.lookupTerm(missing);
    boolean addsMissing =
        missing != null
            && found < 0
            && shard.maxDoc() > 0
            && (include == null || matches(include, missing))
            && (exclude == null || !matches(exclude, missing));
    int[] ordinalOfCode = new int[kept.cardinality() + (addsMissing ? 1 : 0)];
    int code = 0;
    for (int ordinal = 0; ordinal <= ordinals.count(); ordinal++) {
      if (addsMissing && ordinal == -1 - found) {
        ordinalOfCode[code++] = FieldColumn.MISSING_ORDINAL;
      }
      if (ordinal < ordinals.count() && kept.get(ordinal)) {
        ordinalOfCode[code++] = ordinal;
      }
    }
    return new KeywordTerms(
        field, ordinals, dictionary, ordinalOfCode, Math.max(found, FieldColumn.MISSING_ORDINAL));
  }

  @Override
  public BoundField field() {
    return field;
  }

  @Override
  public long width() {
    return ordinalOfCode == null ? ordinals.count() : ordinalOfCode.length;
  }

  /** Whether some of the shard's keywords have no bucket. */
  public boolean excludesTerms() {
    return width() < ordinals.count();
  }

  @Override
  public RowSink open(SegmentColumns segment, RowSink next) throws IOException {
    RowSink coded = codeOfOrdinal == null ? next : RowFilters.dropNegative(next);
    return segment.read(
        field.column(),
        rows -> {
          encode(segment.leaf(), rows.values(), rows.size());
          coded.accept(rows);
        });
  }

  /** Replaces a segment's ordinals with codes, or with -1 for a keyword that is left out. */
  public void encode(LeafReaderContext leaf, long[] values, int size) {
    ordinals.translate(leaf, values, size);
    int[] codes = codeOfOrdinal;
    if (codes != null) {
      for (int i = 0; i < size; i++) {
        values[i] = codes[(int) values[i] + 1];
      }
    }
  }

  @Override
  public BucketKey key(long code) throws IOException {
    BucketKey key = keys.get(code);
    if (key == null) {
      int ordinal = ordinal(code);
      BytesRef missing = field.missingKeyword();
      key =
          new BucketKey.Text(
              missing != null && ordinal == FieldColumn.MISSING_ORDINAL
                  ? missing
                  : BytesRef.deepCopyOf(dictionary.lookupOrd(ordinal)));
      if (keys.size() < MAX_CACHED_KEYS) {
        keys.put(code, key);
      }
    }
    return key;
  }

  @Override
  public KeywordTerms only(long[] codes) {
    int[] kept = Arrays.stream(codes).mapToInt(this::ordinal).toArray();
    return new KeywordTerms(field, ordinals, dictionary, kept, missingOrdinal);
  }

  @Override
  public long[] allCodes() {
    return LongStream.range(0, width()).toArray();
  }

  public int ordinal(long code) {
    return ordinalOfCode == null ? (int) code : ordinalOfCode[(int) code];
  }

  private static int[] invert(int[] ordinalOfCode, int ordinals, int missingOrdinal) {
    int[] codes = new int[ordinals + 1];
    Arrays.fill(codes, -1);
    for (int code = 0; code < ordinalOfCode.length; code++) {
      codes[ordinalOfCode[code] + 1] = code;
    }
    codes[0] = codes[missingOrdinal + 1];
    return codes;
  }

  private static FixedBitSet matching(
      @Nullable TermFilter filter, SortedSetDocValues dictionary, int count) throws IOException {
    FixedBitSet matching = new FixedBitSet(count);
    if (count == 0) {
      return matching;
    }
    if (filter == null) {
      matching.set(0, count);
    } else if (filter instanceof TermFilter.Values listed) {
      for (Scalar value : listed.values()) {
        long ordinal = dictionary.lookupTerm(new BytesRef(value.text()));
        if (ordinal >= 0) {
          matching.set((int) ordinal);
        }
      }
    } else {
      TermsEnum terms = dictionary.termsEnum();
      for (int ordinal = 0; ordinal < count; ordinal++) {
        if (matches(filter, terms.next())) {
          matching.set(ordinal);
        }
      }
    }
    return matching;
  }

  private static boolean matches(TermFilter filter, BytesRef term) {
    if (filter instanceof TermFilter.Pattern pattern) {
      return pattern.automaton().run(term.bytes, term.offset, term.length);
    }
    if (filter instanceof TermFilter.Partition part) {
      return Math.floorMod(StringHelper.murmurhash3_x86_32(term, PARTITION_SEED), part.count())
          == part.number();
    }
    return ((TermFilter.Values) filter)
        .values().stream().anyMatch(value -> value.text().equals(term.utf8ToString()));
  }
}
