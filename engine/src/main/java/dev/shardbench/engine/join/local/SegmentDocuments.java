package dev.shardbench.engine.join.local;

import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Mapping;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.projection.Documents;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.internal.hppc.IntArrayList;

/** Documents whose values are read from doc values, never from {@code _source}. */
public final class SegmentDocuments implements Documents {
  private final List<Run> runs = new ArrayList<>();
  private final Map<String, List<List<Object>>> read = new HashMap<>();

  /** Ascending documents of one segment. */
  private record Run(Mapping mapping, LeafReader segment, IntArrayList documents) {}

  /** Appends a document, given by its number in its shard. */
  public void add(Shard shard, int document) {
    List<LeafReaderContext> leaves = shard.reader().leaves();
    LeafReaderContext leaf = leaves.get(ReaderUtil.subIndex(document, leaves));
    add(shard, leaf.reader(), IntArrayList.from(document - leaf.docBase));
  }

  void add(Shard shard, LeafReader segment, IntArrayList ascending) {
    runs.add(new Run(shard.mapping(), segment, ascending));
  }

  @Override
  public List<List<Object>> values(String field) {
    return read.computeIfAbsent(field, this::read);
  }

  private List<List<Object>> read(String name) {
    List<List<Object>> values = new ArrayList<>();
    try {
      for (Run run : runs) {
        MappedField field = run.mapping().field(name);
        if (field == null) {
          values.addAll(Collections.nCopies(run.documents().size(), List.of()));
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

  private static void readNumbers(Run run, MappedField field, List<List<Object>> into)
      throws IOException {
    SortedNumericDocValues numbers = field.numbers(run.segment());
    for (int document : run.documents().toArray()) {
      Object[] values = new Object[numbers.advanceExact(document) ? numbers.docValueCount() : 0];
      for (int i = 0; i < values.length; i++) {
        values[i] = Encodings.decode(numbers.nextValue(), field.type());
      }
      into.add(Arrays.asList(values));
    }
  }

  /** The dictionary is compressed in blocks, so its terms are read in order and once each. */
  private static void readKeywords(Run run, SortedSetDocValues keywords, List<List<Object>> into)
      throws IOException {
    IntArrayList ordinals = new IntArrayList(run.documents().size());
    int[] counts = new int[run.documents().size()];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = keywords.advanceExact(run.documents().get(i)) ? keywords.docValueCount() : 0;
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
