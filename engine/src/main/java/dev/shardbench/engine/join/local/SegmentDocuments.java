package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.DocValuesReader;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.index.IndexMapping;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.projection.JoinDocuments;
import dev.shardbench.engine.join.projection.ParentChildIndex;
import dev.shardbench.engine.json.InvalidInputException;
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
import org.apache.lucene.util.ArrayUtil;

/** Documents whose values are read from doc values, never from {@code _source}. */
public final class SegmentDocuments implements JoinDocuments {
  /** A boxed number, or a keyword's places in the arrays that sort it. */
  private static final long VALUE_BYTES = 32;

  private final List<SegmentDocIds> runs = new ArrayList<>();

  private int size;

  /** The keys and values that are read count against it. */
  final HeapBudget budget;

  /** Ascending documents of one segment. */
  private record SegmentDocIds(IndexMapping mapping, LeafReader segment, int[] documents) {}

  /** Starts a request's hits, with a new budget for their whole projection. */
  public SegmentDocuments() {
    this(new HeapBudget("fields", "the projection", "ask for fewer hits, children or fields"));
  }

  SegmentDocuments(HeapBudget budget) {
    this.budget = budget;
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

  /** Each document's keys on this side, converted to the given key type. */
  long[][] keys(JoinSide side, ColumnType type) throws IOException {
    IdentityHashMap<LeafReader, KeyColumn> columns = new IdentityHashMap<>();
    side.columns().forEach(column -> columns.put(column.reader(), column));
    budget.reserve(size * ParentChildIndex.DOCUMENT_BYTES);
    long[][] keys = new long[size][];
    Arrays.fill(keys, new long[0]);
    int first = 0;
    for (SegmentDocIds run : runs) {
      KeyColumn column = columns.get(run.segment());
      if (column != null) {
        readKeys(run, column, type, keys, first);
      }
      first += run.documents().length;
    }
    return keys;
  }

  private void readKeys(
      SegmentDocIds run, KeyColumn column, ColumnType type, long[][] into, int first)
      throws IOException {
    FieldType stored = column.field().type();
    DocValuesReader reader =
        DocValuesReader.open(run.segment(), column.field().name(), Encoding.of(stored));
    boolean asStored = KeyEncodings.compareAsLongs(ColumnType.of(stored), type);
    for (int i = 0; i < run.documents().length; i++) {
      int count = reader.advance(run.documents()[i]);
      budget.reserve(count * ParentChildIndex.KEY_BYTES);
      long[] keys = new long[count];
      for (int value = 0; value < count; value++) {
        keys[value] = column.keyOf(reader.nextValue());
      }
      into[first + i] =
          asStored
              ? keys
              : Arrays.stream(keys)
                  .flatMap(key -> Arrays.stream(KeyEncodings.convert(key, stored, type)))
                  .toArray();
    }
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
        } else if (field.type() == FieldType.IP) {
          throw new InvalidInputException(
              "field [" + name + "] is of type ip, which cannot be projected");
        } else if (field.type().isString()) {
          readKeywords(run, DocValuesReader.keywords(run.segment(), name), values);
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
    DocValuesReader numbers =
        DocValuesReader.open(run.segment(), field.name(), Encoding.of(field.type()));
    for (int document : run.documents()) {
      int count = numbers.advance(document);
      budget.reserve(count * VALUE_BYTES);
      Object[] values = new Object[count];
      for (int i = 0; i < values.length; i++) {
        values[i] = KeyEncodings.decode(numbers.nextValue(), field.type());
      }
      into.add(Arrays.asList(values));
    }
  }

  /** The dictionary is compressed in blocks, so its terms are read in order and once each. */
  private void readKeywords(
      SegmentDocIds run, DocValuesReader.Keywords keywords, List<List<Object>> into)
      throws IOException {
    // An entry holds an ordinal in its high half, and its position among the values in the low.
    long[] byOrdinal = new long[run.documents().length];
    int[] counts = new int[run.documents().length];
    int total = 0;
    for (int i = 0; i < counts.length; i++) {
      counts[i] = keywords.advance(run.documents()[i]);
      budget.reserve(counts[i] * VALUE_BYTES);
      byOrdinal = ArrayUtil.grow(byOrdinal, total + counts[i]);
      for (int value = 0; value < counts[i]; value++, total++) {
        byOrdinal[total] = keywords.nextValue() << Integer.SIZE | total;
      }
    }
    Arrays.sort(byOrdinal, 0, total);
    Object[] terms = new Object[total];
    long previous = -1;
    String term = "";
    for (int i = 0; i < total; i++) {
      long ordinal = byOrdinal[i] >>> Integer.SIZE;
      if (ordinal != previous) {
        term = keywords.term(ordinal);
        budget.reserve(HeapBudget.sizeOf(term));
        previous = ordinal;
      }
      terms[(int) byOrdinal[i]] = term;
    }
    int start = 0;
    for (int count : counts) {
      into.add(Arrays.asList(Arrays.copyOfRange(terms, start, start + count)));
      start += count;
    }
  }
}
