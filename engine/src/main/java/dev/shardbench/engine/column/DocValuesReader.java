package dev.shardbench.engine.column;

import java.io.IOException;
import org.apache.lucene.index.DocValues;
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
public abstract sealed class DocValuesReader {
  public static DocValuesReader open(LeafReader segment, String field, Encoding stored)
      throws IOException {
    return stored == Encoding.ORDINAL
        ? keywords(segment, field)
        : new Numbers(DocValues.getSortedNumeric(segment, field));
  }

  public static Keywords keywords(LeafReader segment, String field) throws IOException {
    return new Keywords(DocValues.getSortedSet(segment, field));
  }

  /** Moves to a document and returns how many values it has. */
  public abstract int advance(int document) throws IOException;

  /** The current document's next value, in ascending order. */
  public abstract long nextValue() throws IOException;

  /** Fills in values for as long as each document has exactly one, and returns how many. */
  abstract int fill(int[] documents, long[] values, int size) throws IOException;

  /** Reads ordinals, and the terms that they stand for. */
  public static final class Keywords extends DocValuesReader {
    private final SortedSetDocValues all;
    private final @Nullable SortedDocValues single;

    private Keywords(SortedSetDocValues all) {
      this.all = all;
      single = DocValues.unwrapSingleton(all);
    }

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
    int fill(int[] documents, long[] values, int size) throws IOException {
      SortedDocValues source = single;
      int i = 0;
      while (source != null && i < size && source.advanceExact(documents[i])) {
        values[i++] = source.ordValue();
      }
      return i;
    }
  }

  private static final class Numbers extends DocValuesReader {
    private final SortedNumericDocValues all;
    private final @Nullable NumericDocValues single;

    Numbers(SortedNumericDocValues all) {
      this.all = all;
      single = DocValues.unwrapSingleton(all);
    }

    @Override
    public int advance(int document) throws IOException {
      return all.advanceExact(document) ? all.docValueCount() : 0;
    }

    @Override
    public long nextValue() throws IOException {
      return all.nextValue();
    }

    @Override
    int fill(int[] documents, long[] values, int size) throws IOException {
      NumericDocValues source = single;
      int i = 0;
      while (source != null && i < size && source.advanceExact(documents[i])) {
        values[i++] = source.longValue();
      }
      return i;
    }
  }
}
