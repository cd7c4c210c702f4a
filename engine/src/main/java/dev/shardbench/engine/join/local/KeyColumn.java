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
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;

/** The key of one segment's documents, read in blocks: ordinals for text, encoded longs otherwise. */
record KeyColumn(Shard shard, LeafReaderContext leaf, MappedField field, ColumnCache cache) {
  /** A multiple of 64, so that no two slices share a word of a bit set. */
  private static final int SLICE_DOCUMENTS = 1 << 16;

  /** A scan decodes a column for later searches only if it reads one document in so many. */
  private static final int SPARSEST_SCAN_TO_DECODE = 8;

  /** The documents from {@code from} up to {@code to}: what one thread scans at a time. */
  record Slice(KeyColumn column, int from, int to) {
    /** Passes on the keys of the live documents. */
    void scan(Sink keys) throws IOException {
      column.feed(column.documents(), keys).addRange(from, to, column.reader().getLiveDocs());
    }

    /** Adds the documents that hold any of these ordinals. */
    void matchOrdinals(FixedBitSet ordinals, FixedBitSet matches) throws IOException {
      if (!ordinals.scanIsEmpty()) {
        scan(new DenseKeys(0, ordinals).matcher(matches));
      }
    }
  }

  LeafReader reader() {
    return leaf.reader();
  }

  int documents() {
    return reader().maxDoc();
  }

  boolean isText() {
    return field.type().isString();
  }

  /** Text stays whole, since each slice would go through the segment's dictionary again. */
  List<Slice> slices() {
    int step = isText() ? documents() : SLICE_DOCUMENTS;
    List<Slice> slices = new ArrayList<>();
    for (long from = 0; from < documents(); from += step) {
      slices.add(new Slice(this, (int) from, (int) Math.min(from + step, documents())));
    }
    return slices;
  }

  /** Takes documents, about {@code expected} of them, and passes on their keys. */
  Feed feed(long expected, Sink keys) throws IOException {
    Column column =
        new Column(field.name(), isText() ? Encoding.ORDINAL : Encoding.LONG, OptionalLong.empty());
    Optional<DecodedColumn> decoded = cache.find(reader(), column);
    if (decoded.isEmpty()
        && expected >= documents() / SPARSEST_SCAN_TO_DECODE
        && (isText() || !span().equals(Span.EVERYTHING))
        && column.isSingleValued(reader())) {
      decoded = cache.load(reader(), column);
    }
    Map<String, DecodedColumn> columns =
        decoded.isPresent() ? Map.of(field.name(), decoded.get()) : Map.of();
    return new Feed(new Segment(leaf, expected, columns).read(column, keys), 0);
  }

  /** Bounds the encoded keys. */
  Span span() throws IOException {
    PointValues points = reader().getPointValues(field.name());
    return points == null
        ? Span.EVERYTHING
        : Span.ofPoints(points.getMinPackedValue(), points.getMaxPackedValue());
  }

  SortedSetDocValues dictionary() throws IOException {
    return field.ordinals(reader());
  }

  /** The size of the dictionary. */
  long terms() {
    try {
      return dictionary().getValueCount();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Goes once through the whole dictionary. */
  FixedBitSet ordinalsWhere(Predicate<BytesRef> wanted) throws IOException {
    SortedSetDocValues dictionary = dictionary();
    FixedBitSet ordinals = new FixedBitSet(Math.toIntExact(dictionary.getValueCount()));
    TermsEnum terms = dictionary.termsEnum();
    for (int ordinal = 0; ordinal < ordinals.length(); ordinal++) {
      if (wanted.test(terms.next())) {
        ordinals.set(ordinal);
      }
    }
    return ordinals;
  }
}
