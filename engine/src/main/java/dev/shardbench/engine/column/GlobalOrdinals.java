package dev.shardbench.engine.column;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiDocValues;
import org.apache.lucene.index.OrdinalMap;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.util.LongValues;
import org.apache.lucene.util.packed.PackedInts;
import org.jspecify.annotations.Nullable;

/** Numbers the keywords of a field in order, across the segments of a shard. */
public final class GlobalOrdinals {
  private final String field;
  private final int count;
  private final @Nullable OrdinalMap map;

  /** Per segment, the global ordinal of each ordinal, after that of the missing keyword. */
  private final int[][] ofSegments;

  GlobalOrdinals(IndexReader shard, String field) throws IOException {
    this.field = field;
    SortedSetDocValues[] segments = open(shard.leaves());
    ofSegments = new int[segments.length][];
    if (segments.length <= 1) {
      map = null;
      count = segments.length == 0 ? 0 : Math.toIntExact(segments[0].getValueCount());
      return;
    }
    map = OrdinalMap.build(null, segments, PackedInts.DEFAULT);
    count = Math.toIntExact(map.getValueCount());
    for (int segment = 0; segment < segments.length; segment++) {
      LongValues global = map.getGlobalOrds(segment);
      int[] table = new int[(int) segments[segment].getValueCount() + 1];
      table[0] = FieldColumn.MISSING_ORDINAL;
      for (int ordinal = 0; ordinal < table.length - 1; ordinal++) {
        table[ordinal + 1] = (int) global.get(ordinal);
      }
      ofSegments[segment] = table;
    }
  }

  public int count() {
    return count;
  }

  /** Replaces a segment's ordinals with global ones. The missing ordinal stays as it is. */
  public void translate(LeafReaderContext leaf, long[] ordinals, int size) {
    if (map != null) {
      int[] table = ofSegments[leaf.ord];
      for (int i = 0; i < size; i++) {
        ordinals[i] = table[(int) ordinals[i] + 1];
      }
    }
  }

  int[] documentFrequencies(IndexReader shard) throws IOException {
    int[] frequencies = new int[count];
    for (LeafReaderContext leaf : shard.leaves()) {
      RowSink counting =
          rows -> {
            translate(leaf, rows.values(), rows.size());
            for (int i = 0; i < rows.size(); i++) {
              frequencies[(int) rows.values()[i]]++;
            }
          };
      int documents = leaf.reader().maxDoc();
      FieldColumn column = new FieldColumn(field, Encoding.ORDINAL);
      new BlockCollector(new DocValuesSink(leaf.reader(), column, documents, counting), 0)
          .addRange(0, documents, null);
    }
    return frequencies;
  }

  /** Looks up keywords by global ordinal, and the reverse, for one thread at a time. */
  public SortedSetDocValues dictionary(IndexReader shard) throws IOException {
    SortedSetDocValues[] segments = open(shard.leaves());
    if (map == null) {
      return segments.length == 0 ? DocValues.emptySortedSet() : segments[0];
    }
    int[] starts = new int[segments.length + 1];
    for (LeafReaderContext leaf : shard.leaves()) {
      starts[leaf.ord + 1] = leaf.docBase + leaf.reader().maxDoc();
    }
    return new MultiDocValues.MultiSortedSetDocValues(segments, starts, map, shard.maxDoc());
  }

  private SortedSetDocValues[] open(List<LeafReaderContext> leaves) throws IOException {
    SortedSetDocValues[] segments = new SortedSetDocValues[leaves.size()];
    for (LeafReaderContext leaf : leaves) {
      segments[leaf.ord] = DocValues.getSortedSet(leaf.reader(), field);
    }
    return segments;
  }
}
