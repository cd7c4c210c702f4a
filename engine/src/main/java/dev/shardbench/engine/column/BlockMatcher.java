package dev.shardbench.engine.column;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Says which documents of a block match, as a bit mask. It is for one thread. */
public interface BlockMatcher {
  int WORDS = RowBlock.CAPACITY / Long.SIZE;

  /** Overwrites the mask, whose first bit is for {@code first}. Bits past the size mean nothing. */
  void match(int first, int size, long[] mask) throws IOException;

  /** Matches the documents with a value that passes the test. */
  static BlockMatcher of(FieldColumn column, DecodedColumn decoded, ValueTest test) {
    if (!(decoded instanceof SingleValuedColumn single) || !decoded.isComplete()) {
      return ofRows(column, decoded, test);
    }
    if (single.packed() instanceof PackedValues.Bytes bytes) {
      return bytes.matcher(test);
    }
    if (single.packed() instanceof PackedValues.Longs longs) {
      return (first, size, mask) -> test.test(longs.packed(), first, size, mask);
    }
    long[] values = new long[RowBlock.CAPACITY];
    return (first, size, mask) -> {
      single.packed().copy(first, values, size);
      test.test(values, 0, size, mask);
    };
  }

  /** For a column that does not have one row for each document. */
  private static BlockMatcher ofRows(FieldColumn column, DecodedColumn decoded, ValueTest test) {
    long[] ofRows = new long[WORDS];
    long[] ofDocuments = new long[WORDS];
    int[] origin = {0};
    RowSink marking =
        rows -> {
          test.test(rows.values(), 0, rows.size(), ofRows);
          for (int row = 0; row < rows.size(); row++) {
            int offset = rows.documents()[row] - origin[0];
            ofDocuments[offset >>> 6] |= ((ofRows[row >>> 6] >>> row) & 1) << offset;
          }
        };
    BlockCollector documents = new BlockCollector(decoded.open(column, marking), 0);
    return (first, size, mask) -> {
      origin[0] = first;
      Arrays.fill(ofDocuments, 0);
      documents.addRange(first, first + size, null);
      System.arraycopy(ofDocuments, 0, mask, 0, WORDS);
    };
  }

  static BlockMatcher constant(boolean matches) {
    return (first, size, mask) -> Arrays.fill(mask, matches ? -1 : 0);
  }

  default BlockMatcher negate() {
    return (first, size, mask) -> {
      match(first, size, mask);
      for (int word = 0; word < WORDS; word++) {
        mask[word] = ~mask[word];
      }
    };
  }

  /** It stops at the first part that leaves no document. */
  static BlockMatcher allOf(List<BlockMatcher> parts) {
    long[] ofPart = new long[WORDS];
    return (first, size, mask) -> {
      Arrays.fill(mask, -1);
      long any = -1;
      for (int i = 0; i < parts.size() && any != 0; i++) {
        parts.get(i).match(first, size, ofPart);
        any = 0;
        for (int word = 0; word < WORDS; word++) {
          mask[word] &= ofPart[word];
          any |= mask[word];
        }
      }
    };
  }
}
