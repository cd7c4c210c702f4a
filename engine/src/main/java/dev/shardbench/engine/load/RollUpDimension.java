package dev.shardbench.engine.load;

import dev.shardbench.engine.column.DocValuesReader;
import dev.shardbench.engine.column.FieldColumn;
import dev.shardbench.engine.column.LongHashTable;
import dev.shardbench.engine.index.MappedField;
import dev.shardbench.engine.index.StarTree;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * Splits the groups of the dimensions before it by the values of one field. Groups are numbered
 * from 0 as they appear, and those of the last dimension are the roll-up's cells.
 */
final class RollUpDimension {
  private static final int NO_VALUE = -1;

  private final DocValuesReader reader;
  private final IndexedValue indexed;
  private final StarTree.@Nullable DateDimension rounding;
  private final long min;
  private final Numbering values = new Numbering();

  /** For each group: the earlier group in the high half, and its value's number in the low half. */
  private final Numbering groups = new Numbering();

  /** Numbers distinct longs from 0, in the order in which they appear. */
  private static final class Numbering {
    private final LongHashTable numbers = new LongHashTable(16, 0.5);
    private long[] keys = {};

    int numberOf(long key) {
      int number = numbers.getOrDefault(key, numbers.size());
      if (number == numbers.size()) {
        numbers.put(key, number);
        keys = ArrayUtil.grow(keys, number + 1);
        keys[number] = key;
      }
      return number;
    }

    long keyOf(int number) {
      return keys[number];
    }
  }

  RollUpDimension(MappedField field, StarTree.@Nullable DateDimension date, LeafReader segment)
      throws IOException {
    FieldColumn column = FieldColumn.of(field);
    reader = DocValuesReader.open(segment, field.name(), column.stored());
    indexed = new IndexedValue(field);
    rounding = date != null && date.field().equals(field.name()) ? date : null;
    min = column.storedRange(segment).min();
  }

  int groupOf(int document, int earlierGroup) throws IOException {
    int number = reader.advance(document) == 0 ? NO_VALUE : numberOf(reader.nextValue());
    return groups.numberOf(((long) earlierGroup << 32) | Integer.toUnsignedLong(number));
  }

  /** A rounded date stays within the segment's range, which bounds the buckets of a search. */
  private int numberOf(long stored) {
    return values.numberOf(rounding == null ? stored : Math.max(min, rounding.floor(stored)));
  }

  /** The group of the dimensions before this one that a group is a part of. */
  int earlierGroup(int group) {
    return (int) (groups.keyOf(group) >>> 32);
  }

  /** Adds the group's value, if it has one. */
  void addValue(int group, List<IndexableField> fields) throws IOException {
    int number = (int) groups.keyOf(group);
    if (number != NO_VALUE) {
      fields.add(
          reader instanceof DocValuesReader.Keywords keywords
              ? indexed.keyword(keywords.term(values.keyOf(number)))
              : indexed.encoded(values.keyOf(number)));
    }
  }
}
