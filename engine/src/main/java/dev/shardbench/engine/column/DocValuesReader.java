package dev.shardbench.engine.column;

import java.io.IOException;
import org.apache.lucene.codecs.DocValuesProducer;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.SortedDocValues;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.jspecify.annotations.Nullable;

/**
 * Reads one field's doc values in one segment: ordinals for a keyword, and otherwise longs encoded
 * as {@code FieldType} describes. It only moves forward, and is for one thread.
 */
public sealed interface DocValuesReader {
  static DocValuesReader open(LeafReader segment, String field, Encoding stored)
      throws IOException {
    if (stored == Encoding.ORDINAL) {
      return keywords(segment, field);
    }
    SortedNumericDocValues all = DocValues.getSortedNumeric(segment, field);
    return new Numbers(all, DocValues.unwrapSingleton(all));
  }

  /**
   * For a scan of most of the documents. The readers that Lucene has for merging unpack values in
   * batches, which is faster in order and slower at random.
   */
  static DocValuesReader openForScan(LeafReader segment, String field, Encoding stored)
      throws IOException {
    FieldInfo info = segment.getFieldInfos().fieldInfo(field);
    DocValuesType type =
        stored == Encoding.ORDINAL ? DocValuesType.SORTED_SET : DocValuesType.SORTED_NUMERIC;
    if (info == null
        || info.getDocValuesType() != type
        || !(segment instanceof CodecReader codec)) {
      return open(segment, field, stored);
    }
    DocValuesProducer inOrder = codec.getDocValuesReader().getMergeInstance();
    if (stored == Encoding.ORDINAL) {
      SortedSetDocValues all = inOrder.getSortedSet(info);
      return new Keywords(all, DocValues.unwrapSingleton(all));
    }
    SortedNumericDocValues all = inOrder.getSortedNumeric(info);
    return new Numbers(all, DocValues.unwrapSingleton(all));
  }

  static Keywords keywords(LeafReader segment, String field) throws IOException {
    SortedSetDocValues all = DocValues.getSortedSet(segment, field);
    return new Keywords(all, DocValues.unwrapSingleton(all));
  }

  /** Moves to a document and returns how many values it has. */
  int advance(int document) throws IOException;

  /** The current document's next value, in ascending order. */
  long nextValue() throws IOException;

  /** Fills in values for as long as each document has exactly one, and returns how many. */
  int fill(int[] documents, long[] values, int size) throws IOException;

  /** Reads ordinals, and the terms that they stand for. */
  record Keywords(SortedSetDocValues all, @Nullable SortedDocValues single)
      implements DocValuesReader {

    public long termCount() {
      return all.getValueCount();
    }

    public String term(long ordinal) throws IOException {
      return all.lookupOrd(ordinal).utf8ToString();
    }

    @Override
    public int advance(int document) throws IOException {
      return all.advanceExact(document) ? all.docValueCount() : 0;
    }

    @Override
    public long nextValue() throws IOException {
      return all.nextOrd();
    }

    @Override
    public int fill(int[] documents, long[] values, int size) throws IOException {
      SortedDocValues source = single;
      int i = 0;
      while (source != null && i < size && source.advanceExact(documents[i])) {
        values[i++] = source.ordValue();
      }
      return i;
    }
  }

  record Numbers(SortedNumericDocValues all, @Nullable NumericDocValues single)
      implements DocValuesReader {

    @Override
    public int advance(int document) throws IOException {
      return all.advanceExact(document) ? all.docValueCount() : 0;
    }

    @Override
    public long nextValue() throws IOException {
      return all.nextValue();
    }

    @Override
    public int fill(int[] documents, long[] values, int size) throws IOException {
      NumericDocValues source = single;
      int i = 0;
      while (source != null && i < size && source.advanceExact(documents[i])) {
        values[i++] = source.longValue();
      }
      return i;
    }
  }
}
