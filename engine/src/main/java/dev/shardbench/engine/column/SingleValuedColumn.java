package dev.shardbench.engine.column;

import java.io.IOException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A single-valued field of one segment as a plain array.
 *
 * @param present null if every document has a value
 */
public record SingleValuedColumn(PackedValues packed, @Nullable FixedBitSet present)
    implements DecodedColumn {

  static long bytesNeeded(LeafReader segment, FieldColumn column) throws IOException {
    long documents = segment.maxDoc();
    return documents * PackedValues.bytesPerValue(column.storedRange(segment)) + documents / 8 + 64;
  }

  static DecodedColumn decode(LeafReader segment, FieldColumn column) throws IOException {
    PackedValues packed = PackedValues.allocate(segment.maxDoc(), column.storedRange(segment));
    FixedBitSet present = new FixedBitSet(segment.maxDoc());
    FieldColumn stored = new FieldColumn(column.field(), column.stored());
    RowSink reader =
        new DocValuesSink(segment, stored, segment.maxDoc(), rows -> store(rows, packed, present));
    new BlockCollector(reader, 0).addRange(0, segment.maxDoc(), null);
    return new SingleValuedColumn(
        packed, present.cardinality() == segment.maxDoc() ? null : present);
  }

  private static void store(RowBlock rows, PackedValues packed, FixedBitSet present) {
    for (int i = 0; i < rows.size(); i++) {
      packed.set(rows.documents()[i], rows.values()[i]);
      present.set(rows.documents()[i]);
    }
  }

  @Override
  public boolean isComplete() {
    return present == null;
  }

  @Override
  public boolean canRead(FieldColumn column) {
    return column.stored() == column.encoding();
  }

  @Override
  public RowSink open(FieldColumn column, RowSink next) {
    RowSink filled;
    if (present == null) {
      filled = next;
    } else if (column.missing().isPresent()) {
      filled = replacingAbsent(present, column.missing().getAsLong(), next);
    } else {
      filled = droppingAbsent(present, new RowBuffer(next));
    }
    return rows -> {
      if (rows.consecutive()) {
        packed.copy(rows.documents()[0], rows.values(), rows.size());
      } else {
        packed.gather(rows.documents(), rows.values(), rows.size());
      }
      filled.accept(rows);
    };
  }

  private static RowSink replacingAbsent(FixedBitSet present, long missing, RowSink next) {
    return rows -> {
      long[] values = rows.values();
      for (int i = 0; i < rows.size(); i++) {
        values[i] = present.get(rows.documents()[i]) ? values[i] : missing;
      }
      next.accept(rows);
    };
  }

  private static RowSink droppingAbsent(FixedBitSet present, RowBuffer buffer) {
    return rows -> {
      for (int i = 0; i < rows.size(); i++) {
        if (present.get(rows.documents()[i])) {
          buffer.add(rows.documents()[i], rows.owners()[i], rows.values()[i]);
        }
      }
      buffer.flush();
    };
  }
}
