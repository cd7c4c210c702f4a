package dev.shardbench.engine.join.local;

import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.local.SharedOrdinals.Dictionary;
import dev.shardbench.engine.join.projection.JoinDocuments;
import dev.shardbench.engine.join.projection.ParentChildIndex;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.source.ColumnType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.internal.hppc.IntArrayList;

/** Documents whose values are read from doc values, never from {@code _source}. */
public final class SegmentDocuments implements JoinDocuments {
  /** A boxed number, or a keyword's places in the arrays that sort it. */
  private static final long VALUE_BYTES = 32;

  private final List<SegmentDocIds> runs = new ArrayList<>();
  private final HeapBudget budget;
  private int size;

  /** Ascending documents of one segment. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record SegmentDocIds(IndexMapping mapping, LeafReader segment, int[] documents) {}

  /** The keys and values that are read count against the budget. */
  public SegmentDocuments(HeapBudget budget) {
    this.budget = budget;
  }

  HeapBudget budget() {
    return budget;
  }

  /** Appends a document, given by its number in its shard. */
  public void add(Shard shard, int document) {
    List<LeafReaderContext> leaves = shard.reader().leaves();
    LeafReaderContext leaf = leaves.get(ReaderUtil.subIndex(document, leaves));
    add(shard, leaf.reader(), new int[] {document - leaf.docBase});
  }

  void add(Shard shard, LeafReader segment, int[] ascending) {
    runs.add(new SegmentDocIds(shard.mapping(), segment, ascending));
    size += ascending.length;
  }

  /** Each document's keys, as a side with keys of the given type would hold them. */
  long[][] keys(JoinSide side, ColumnType type) throws IOException {
    IdentityHashMap<LeafReader, KeyColumn> columns = new IdentityHashMap<>();
    side.columns().forEach(column -> columns.put(column.reader(), column));
    budget.reserve(size * ParentChildIndex.DOCUMENT_BYTES);
    long[][] keys = new long[size][];
    Arrays.fill(keys, new long[0]);
    int first = 0;
    for (SegmentDocIds run : runs) {
      KeyColumn column = columns.get(run.segment());
      if (column != null && column.dictionary() != null) {
        readOrdinals(run, column.dictionary(), keys, first);
      } else if (column != null) {
        readEncoded(run, column.field(), type, keys, first);
      }
      first += run.documents().length;
    }
    return keys;
  }

  private void readOrdinals(SegmentDocIds run, Dictionary dictionary, long[][] into, int first)
      throws IOException {
    SortedSetDocValues terms = dictionary.terms();
    for (int i = 0; i < run.documents().length; i++) {
      long[] keys = newKeys(terms.advanceExact(run.documents()[i]) ? terms.docValueCount() : 0);
      for (int value = 0; value < keys.length; value++) {
        keys[value] = dictionary.numberOf(terms.nextOrd());
      }
      into[first + i] = keys;
    }
  }

  private void readEncoded(
      SegmentDocIds run, MappedField field, ColumnType type, long[][] into, int first)
      throws IOException {
    SortedNumericDocValues numbers = field.numbers(run.segment());
    boolean asStored = KeyEncodings.compareAsLongs(ColumnType.of(field.type()), type);
    for (int i = 0; i < run.documents().length; i++) {
      long[] keys = newKeys(numbers.advanceExact(run.documents()[i]) ? numbers.docValueCount() : 0);
      for (int value = 0; value < keys.length; value++) {
        keys[value] = numbers.nextValue();
      }
      into[first + i] =
          asStored
              ? keys
              : Arrays.stream(keys)
                  .flatMap(key -> Arrays.stream(KeyEncodings.convert(key, field.type(), type)))
                  .toArray();
    }
  }

  private long[] newKeys(int count) {
    budget.reserve(count * ParentChildIndex.KEY_BYTES);
    return new long[count];
  }

  @Override
  public List<List<Object>> values(String name) {
    budget.reserve(size * LIST_BYTES);
    List<List<Object>> values = new ArrayList<>(size);
    try {
      for (SegmentDocIds run : runs) {
        MappedField field = run.mapping().field(name);
        if (field == null) {
          values.addAll(Collections.nCopies(run.documents().length, List.of()));
        } else if (field.type().isString()) {
          readKeywords(run, field.ordinals(run.segment()), values);
        } else {
          readNumbers(run, field, values);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return values;
  }

  private void readNumbers(SegmentDocIds run, MappedField field, List<List<Object>> into)
      throws IOException {
    SortedNumericDocValues numbers = field.numbers(run.segment());
    for (int document : run.documents()) {
      int count = numbers.advanceExact(document) ? numbers.docValueCount() : 0;
      budget.reserve(count * VALUE_BYTES);
      Object[] values = new Object[count];
      for (int i = 0; i < values.length; i++) {
        values[i] = KeyEncodings.decode(numbers.nextValue(), field.type());
      }
      into.add(Arrays.asList(values));
    }
  }

  /** The dictionary is compressed in blocks, so its terms are read in order and once each. */
  private void readKeywords(SegmentDocIds run, SortedSetDocValues keywords, List<List<Object>> into)
      throws IOException {
    IntArrayList ordinals = new IntArrayList(run.documents().length);
    int[] counts = new int[run.documents().length];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = keywords.advanceExact(run.documents()[i]) ? keywords.docValueCount() : 0;
      budget.reserve(counts[i] * VALUE_BYTES);
      for (int value = 0; value < counts[i]; value++) {
        ordinals.add(Math.toIntExact(keywords.nextOrd()));
      }
    }
    long[] byOrdinal = new long[ordinals.size()];
    Arrays.setAll(byOrdinal, place -> (long) ordinals.get(place) << Integer.SIZE | place);
    Arrays.sort(byOrdinal);
    Object[] terms = new Object[byOrdinal.length];
    long previous = -1;
    String term = "";
    for (long entry : byOrdinal) {
      long ordinal = entry >>> Integer.SIZE;
      if (ordinal != previous) {
        term = keywords.lookupOrd(ordinal).utf8ToString();
        budget.reserve(HeapBudget.sizeOf(term));
        previous = ordinal;
      }
      terms[(int) entry] = term;
    }
    int start = 0;
    for (int count : counts) {
      into.add(Arrays.asList(Arrays.copyOfRange(terms, start, start + count)));
      start += count;
    }
  }
}
