package dev.shardbench.engine.join.local;

import dev.shardbench.engine.column.BlockCollector;
import dev.shardbench.engine.column.ColumnCache;
import dev.shardbench.engine.column.DecodedColumn;
import dev.shardbench.engine.column.Encoding;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.RowSink;
import dev.shardbench.engine.column.SegmentColumns;
import dev.shardbench.engine.column.ValueRange;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.local.SharedOrdinals.Dictionary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The key of one segment's documents, as longs: shared ordinals for text, and otherwise the index's
 * own encoding.
 *
 * @param dictionary null unless the key is text
 * @param decodable whether the cache can hold this column as an array
 */
record KeyColumn(
    Shard shard,
    LeafReaderContext leaf,
    MappedField field,
    @Nullable Dictionary dictionary,
    FieldColumn column,
    boolean decodable,
    ColumnCache cache) {

  /** A multiple of 64, so that no two slices share a word of a bit set. */
  private static final int SLICE_DOCUMENTS = 1 << 16;

  /** A scan decodes and caches a column only if it reads at least one document in this many. */
  private static final int MAX_DOCUMENTS_PER_MATCH = 8;

  /** The documents from {@code from} up to {@code to}: what one thread scans at a time. */
  record Slice(KeyColumn column, int from, int to) {
    /** Passes on the keys of the live documents, and returns how many documents those are. */
    long scan(RowSink keys) throws IOException {
      BlockCollector blocks = column.blocks(column.documents(), keys);
      blocks.addRange(from, to, column.reader().getLiveDocs());
      return blocks.collected();
    }
  }

  static KeyColumn of(
      Shard shard,
      LeafReaderContext leaf,
      MappedField field,
      @Nullable Dictionary dictionary,
      ColumnCache cache)
      throws IOException {
    Encoding encoding = dictionary == null ? Encoding.LONG : Encoding.ORDINAL;
    FieldColumn column = new FieldColumn(field.name(), encoding);
    boolean bounded = dictionary != null || leaf.reader().getPointValues(field.name()) != null;
    boolean decodable = !cache.isOff() && bounded && column.isSingleValued(leaf.reader());
    return new KeyColumn(shard, leaf, field, dictionary, column, decodable, cache);
  }

  LeafReader reader() {
    return leaf.reader();
  }

  int documents() {
    return reader().maxDoc();
  }

  List<Slice> slices() {
    List<Slice> slices = new ArrayList<>();
    for (long from = 0; from < documents(); from += SLICE_DOCUMENTS) {
      slices.add(new Slice(this, (int) from, (int) Math.min(from + SLICE_DOCUMENTS, documents())));
    }
    return slices;
  }

  /** Takes documents, about {@code expected} of them, and passes on their keys in blocks. */
  BlockCollector blocks(long expected, RowSink keys) throws IOException {
    Optional<DecodedColumn> decoded = decodable ? cache.find(reader(), column) : Optional.empty();
    if (decodable && decoded.isEmpty() && expected >= documents() / MAX_DOCUMENTS_PER_MATCH) {
      decoded = cache.load(reader(), column);
    }
    Map<String, DecodedColumn> columns =
        decoded.isPresent() ? Map.of(field.name(), decoded.get()) : Map.of();
    RowSink next = dictionary == null ? keys : renumbering(dictionary, keys);
    return new BlockCollector(new SegmentColumns(leaf, expected, columns).read(column, next), 0);
  }

  private static RowSink renumbering(Dictionary dictionary, RowSink next) {
    return rows -> {
      long[] values = rows.values();
      for (int i = 0; i < rows.size(); i++) {
        values[i] = dictionary.numberOf(values[i]);
      }
      next.accept(rows);
    };
  }

  /** The key for a value that the segment's doc values hold. */
  long keyOf(long docValue) {
    return dictionary == null ? docValue : dictionary.numberOf(docValue);
  }

  /** Bounds the keys. */
  ValueRange span() throws IOException {
    ValueRange stored = column.storedRange(reader());
    return stored.isEmpty()
        ? ValueRange.EMPTY
        : new ValueRange(keyOf(stored.min()), keyOf(stored.max()));
  }

  /** Marks the documents that the index lists under any of these ascending keys. */
  void lookUp(long[] keys, FixedBitSet matches) throws IOException {
    if (field.type().hasPoints()) {
      PointValues points = reader().getPointValues(field.name());
      if (points != null) {
        points.intersect(new PointLookUp(keys, matches));
      }
      return;
    }
    TermsEnum index = Terms.getTerms(reader(), field.name()).iterator();
    PostingsEnum postings = null;
    for (BytesRef term : terms(keys)) {
      if (index.seekExact(term)) {
        postings = index.postings(postings, PostingsEnum.NONE);
        matches.or(postings);
      }
    }
  }

  private List<BytesRef> terms(long[] keys) throws IOException {
    if (dictionary == null) {
      return Arrays.stream(keys).mapToObj(MappedField::booleanTerm).toList();
    }
    SortedSetDocValues all = dictionary.terms();
    List<BytesRef> terms = new ArrayList<>();
    for (long key : keys) {
      int ordinal = dictionary.ordinalOf(key);
      if (ordinal >= 0) {
        terms.add(BytesRef.deepCopyOf(all.lookupOrd(ordinal)));
      }
    }
    return terms;
  }
}
