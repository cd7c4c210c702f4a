package dev.shardbench.engine.column;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.index.LeafReader;

/**
 * A multi-valued field of one segment: all its values in one array, in the order of the documents.
 *
 * @param starts the position of each document's first value, and then the number of values
 */
record MultiValuedColumn(int[] starts, PackedValues packed) implements DecodedColumn {

  static long bytesNeeded(LeafReader segment, FieldColumn column) throws IOException {
    return column.valueCount(segment).orElseThrow()
            * (long) PackedValues.bytesPerValue(column.storedRange(segment))
        + (segment.maxDoc() + 16L) * Integer.BYTES;
  }

  static DecodedColumn decode(LeafReader segment, FieldColumn column) throws IOException {
    PackedValues packed =
        PackedValues.allocate(
            column.valueCount(segment).orElseThrow(), column.storedRange(segment));
    int[] starts = new int[segment.maxDoc() + 1];
    DocValuesReader reader = DocValuesReader.open(segment, column.field(), column.stored());
    int position = 0;
    for (int document = 0; document < segment.maxDoc(); document++) {
      for (int left = reader.advance(document); left > 0; left--) {
        packed.set(position++, reader.nextValue());
      }
      starts[document + 1] = position;
    }
    return new MultiValuedColumn(starts, packed);
  }

  @Override
  public boolean canRead(FieldColumn column) {
    return column.isAsStored();
  }

  @Override
  public RowSink open(FieldColumn column, RowSink next) {
    return new Expander(this, next);
  }

  /** Makes a row of each value, with no branch on a document's number of values. */
  private static final class Expander implements RowSink {
    private final int[] starts;
    private final PackedValues packed;
    private final RowSink next;

    /** For each output row, the input row whose values begin there, or 0. */
    private final int[] rowAt = new int[RowBlock.CAPACITY];

    /** For each input row, the distance from an output row to its value's position. */
    private final int[] shift = new int[RowBlock.CAPACITY];

    private final int[] positions = new int[RowBlock.CAPACITY];
    private final int[] documents = new int[RowBlock.CAPACITY];
    private final int[] owners = new int[RowBlock.CAPACITY];
    private final long[] values = new long[RowBlock.CAPACITY];

    Expander(MultiValuedColumn column, RowSink next) {
      starts = column.starts;
      packed = column.packed;
      this.next = next;
    }

    @Override
    public void accept(RowBlock rows) throws IOException {
      int[] input = rows.documents();
      int row = 0;
      // How many values of the latest input row did not fit in the last block.
      int left = 0;
      while (row < rows.size() || left > 0) {
        Arrays.fill(rowAt, 0);
        int size = left;
        if (left > 0) {
          rowAt[0] = row - 1;
          shift[row - 1] = starts[input[row - 1] + 1] - left;
        }
        for (; row < rows.size() && size < RowBlock.CAPACITY; row++) {
          int start = starts[input[row]];
          rowAt[size] = row;
          shift[row] = start - size;
          size += starts[input[row] + 1] - start;
        }
        left = Math.max(0, size - RowBlock.CAPACITY);
        if (size > 0) {
          fill(input, rows.owners(), size - left);
          next.accept(new RowBlock(documents, owners, values, size - left, false));
        }
      }
    }

    private void fill(int[] inputDocuments, int[] inputOwners, int size) {
      int row = 0;
      for (int i = 0; i < size; i++) {
        int step = rowAt[i] - row;
        row += step & ~(step >> 31);
        documents[i] = inputDocuments[row];
        owners[i] = inputOwners[row];
        positions[i] = shift[row] + i;
      }
      packed.gather(positions, values, size);
    }
  }
}
