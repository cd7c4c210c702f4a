package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.DocValuesReader;
import dev.shardbench.engine.index.Shard;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.OrdinalMap;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.util.LongValues;
import org.apache.lucene.util.packed.PackedInts;

/**
 * One numbering of the terms of a parent key and a child key, so that text joins as numbers do. It
 * depends on the dictionaries alone, and takes four bytes for each term of each segment.
 */
final class SharedOrdinals {

  private final Map<SegmentField, Dictionary> bySegment = new LinkedHashMap<>();

  private record SegmentField(LeafReader segment, String field) {}

  /**
   * The terms of one segment's key.
   *
   * @param numbers the shared number of each of the segment's ordinals, which is ascending
   */
  record Dictionary(LeafReader segment, String field, int[] numbers) {

    SortedSetDocValues terms() throws IOException {
      return DocValues.getSortedSet(segment, field);
    }

    int size() {
      return numbers.length;
    }

    long numberOf(long ordinal) {
      return numbers[(int) ordinal];
    }

    /** Negative if this segment lacks the term. */
    int ordinalOf(long number) {
      return Arrays.binarySearch(numbers, (int) number);
    }
  }

  SharedOrdinals(
      List<Shard> parentShards, String parentKey, List<Shard> childShards, String childKey)
      throws IOException {
    add(parentShards, parentKey);
    add(childShards, childKey);
    List<Dictionary> dictionaries = List.copyOf(bySegment.values());
    SortedSetDocValues[] terms = new SortedSetDocValues[dictionaries.size()];
    for (int i = 0; i < terms.length; i++) {
      terms[i] = dictionaries.get(i).terms();
    }
    OrdinalMap merged = OrdinalMap.build(null, terms, PackedInts.DEFAULT);
    for (int i = 0; i < terms.length; i++) {
      LongValues numbers = merged.getGlobalOrds(i);
      Arrays.setAll(dictionaries.get(i).numbers, ordinal -> Math.toIntExact(numbers.get(ordinal)));
    }
  }

  private void add(List<Shard> shards, String key) throws IOException {
    for (Shard shard : shards) {
      for (LeafReaderContext leaf : shard.reader().leaves()) {
        int terms = Math.toIntExact(DocValuesReader.keywords(leaf.reader(), key).termCount());
        Dictionary dictionary = new Dictionary(leaf.reader(), key, new int[terms]);
        bySegment.putIfAbsent(new SegmentField(leaf.reader(), key), dictionary);
      }
    }
  }

  Dictionary dictionary(LeafReader segment, String field) {
    return Objects.requireNonNull(bySegment.get(new SegmentField(segment, field)));
  }

  /** The terms that have these ascending numbers. */
  String[] terms(long[] numbers) throws IOException {
    String[] found = new String[numbers.length];
    for (Dictionary dictionary : bySegment.values()) {
      DocValuesReader.Keywords terms =
          DocValuesReader.keywords(dictionary.segment, dictionary.field);
      for (int i = 0; i < numbers.length; i++) {
        int ordinal = found[i] == null ? dictionary.ordinalOf(numbers[i]) : -1;
        if (ordinal >= 0) {
          found[i] = terms.term(ordinal);
        }
      }
    }
    return found;
  }
}
