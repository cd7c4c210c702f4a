package dev.shardbench.engine.join.local;

import dev.shardbench.engine.aggregation.column.Column;
import dev.shardbench.engine.aggregation.column.ColumnCache;
import dev.shardbench.engine.aggregation.column.DecodedColumn;
import dev.shardbench.engine.aggregation.column.Encoding;
import dev.shardbench.engine.aggregation.column.Feed;
import dev.shardbench.engine.aggregation.column.Segment;
import dev.shardbench.engine.aggregation.column.Sink;
import dev.shardbench.engine.aggregation.column.Span;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.Shard;
import dev.shardbench.engine.join.local.SharedOrdinals.Dictionary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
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
    Column column,
    boolean decodable,
    ColumnCache cache) {

  /** A multiple of 64, so that no two slices share a word of a bit set. */
  private static final int SLICE_DOCUMENTS = 1 << 16;

  /** A scan decodes a column for later searches only if it reads one document in so many. */
  private static final int SPARSEST_SCAN_TO_DECODE = 8;

  /** The documents from {@code from} up to {@code to}: what one thread scans at a time. */
  record Slice(KeyColumn column, int from, int to) {
    /** Passes on the keys of the live documents, and returns how many documents those are. */
    long scan(Sink keys) throws IOException {
      Feed feed = column.feed(column.documents(), keys);
      feed.addRange(from, to, column.reader().getLiveDocs());
      return feed.fed();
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
    Column column = new Column(field.name(), encoding, OptionalLong.empty());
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
  Feed feed(long expected, Sink keys) throws IOException {
    Optional<DecodedColumn> decoded = decodable ? cache.find(reader(), column) : Optional.empty();
    if (decodable && decoded.isEmpty() && expected >= documents() / SPARSEST_SCAN_TO_DECODE) {
      decoded = cache.load(reader(), column);
    }
    Map<String, DecodedColumn> columns =
        decoded.isPresent() ? Map.of(field.name(), decoded.get()) : Map.of();
    Sink next = dictionary == null ? keys : renumbering(dictionary, keys);
    return new Feed(new Segment(leaf, expected, columns).read(column, next), 0);
  }

  private static Sink renumbering(Dictionary dictionary, Sink next) {
    return rows -> {
      long[] values = rows.values();
      for (int i = 0; i < rows.size(); i++) {
        values[i] = dictionary.numberOf(values[i]);
      }
      next.accept(rows);
    };
  }

  /** Bounds the keys. */
  Span span() throws IOException {
    if (dictionary != null) {
      return dictionary.size() == 0
          ? Span.EMPTY
          : new Span(dictionary.numberOf(0), dictionary.numberOf(dictionary.size() - 1));
    }
    PointValues points = reader().getPointValues(field.name());
    return points == null
        ? Span.EVERYTHING
        : Span.ofPoints(points.getMinPackedValue(), points.getMaxPackedValue());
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
