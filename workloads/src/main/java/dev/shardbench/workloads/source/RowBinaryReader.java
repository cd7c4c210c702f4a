package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.memory.HeapBudget;
import dev.shardbench.engine.source.BatchWriter;
import dev.shardbench.engine.source.NumericDomain;
import dev.shardbench.workloads.source.ClickHouseColumn.Encoding;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * Reads ClickHouse's RowBinary format. A query that fails after its first rows keeps the status 200
 * and appends the error as text, so each row is asked to begin with {@link #MARK}.
 */
final class RowBinaryReader {
  static final int MARK = 1;

  private static final int MAX_TEXT_BYTES = 64 << 20;

  private final InputStream in;
  private final BatchWriter writer;
  private ByteBuffer buffer =
      ByteBuffer.allocate(16 * 1024).order(ByteOrder.LITTLE_ENDIAN).limit(0);

  RowBinaryReader(InputStream in, BatchWriter writer) {
    this.in = in;
    this.writer = writer;
  }

  /** Returns the writer that it has added the rows to. */
  BatchWriter readAll(List<ClickHouseColumn> columns) throws IOException {
    while (fill(1)) {
      if (buffer.get(buffer.position()) != MARK) {
        throw new IOException("it goes on with something other than a row");
      }
      buffer.get();
      for (int i = 0; i < columns.size(); i++) {
        ClickHouseColumn column = columns.get(i);
        for (int values = column.list() ? length() : 1; values > 0; values--) {
          if (!column.nullable() || require(1).get() == 0) {
            readValue(i, column.encoding());
          }
        }
      }
      writer.endRow();
    }
    return writer;
  }

  private void readValue(int column, Encoding encoding) throws IOException {
    require(encoding.width());
    switch (encoding.type()) {
      case INTEGER, BOOLEAN -> writer.addLong(column, steps(encoding));
      case TIMESTAMP -> writer.addLong(column, steps(encoding) * grid(encoding).step().longValue());
      case DECIMAL -> writer.add(column, wideSteps(encoding).multiply(grid(encoding).step()));
      case FLOAT -> writer.add(column, buffer.getFloat());
      case DOUBLE -> writer.addDouble(column, buffer.getDouble());
      case UUID -> writer.add(column, new UUID(buffer.getLong(), buffer.getLong()));
      case TEXT -> writer.add(column, text(length()));
    }
  }

  private long steps(Encoding encoding) {
    return switch (encoding.width()) {
      case 1 -> isSigned(encoding) ? buffer.get() : Byte.toUnsignedLong(buffer.get());
      case 2 -> isSigned(encoding) ? buffer.getShort() : Short.toUnsignedLong(buffer.getShort());
      case 4 -> isSigned(encoding) ? buffer.getInt() : Integer.toUnsignedLong(buffer.getInt());
      default -> buffer.getLong();
    };
  }

  private BigDecimal wideSteps(Encoding encoding) {
    byte[] bigEndian = new byte[encoding.width()];
    for (int i = bigEndian.length - 1; i >= 0; i--) {
      bigEndian[i] = buffer.get();
    }
    return new BigDecimal(
        isSigned(encoding) ? new BigInteger(bigEndian) : new BigInteger(1, bigEndian));
  }

  private static boolean isSigned(Encoding encoding) {
    return grid(encoding).minSteps().signum() < 0;
  }

  private static NumericDomain grid(Encoding encoding) {
    return Objects.requireNonNull(encoding.grid());
  }

  private String text(int length) throws IOException {
    require(length);
    String text = new String(buffer.array(), buffer.position(), length, UTF_8);
    buffer.position(buffer.position() + length);
    return text;
  }

  private int length() throws IOException {
    long length = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += 7) {
      byte next = require(1).get();
      length |= (next & 0x7fL) << shift;
      if (next >= 0 && length <= MAX_TEXT_BYTES) {
        if (length > HeapBudget.MAX_ROW_BYTES) {
          throw new LimitExceededException(
              "a value from ClickHouse is longer than "
                  + HeapBudget.MAX_ROW_BYTES
                  + " bytes; select other columns, or "
                  + HeapBudget.RAISE_HEAP);
        }
        return (int) length;
      }
    }
    throw new IOException("a value is longer than " + MAX_TEXT_BYTES + " bytes");
  }

  private ByteBuffer require(int bytes) throws IOException {
    if (!fill(bytes)) {
      throw new EOFException("it ended in the middle of a row");
    }
    return buffer;
  }

  /** Reads until the buffer holds so many bytes, or the reply ends. */
  private boolean fill(int bytes) throws IOException {
    if (buffer.remaining() >= bytes) {
      return true;
    }
    buffer =
        bytes > buffer.capacity()
            ? ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN).put(buffer)
            : buffer.compact();
    int count = 0;
    while (buffer.position() < bytes && count >= 0) {
      count = in.read(buffer.array(), buffer.position(), buffer.remaining());
      buffer.position(buffer.position() + Math.max(0, count));
    }
    return buffer.flip().remaining() >= bytes;
  }
}
