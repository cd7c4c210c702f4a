package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.util.ByteArrayBuilder;

/** Writes values in ClickHouse's RowBinary format, where no value needs quoting. */
public final class RowBinaryWriter {
  private final ByteArrayBuilder bytes = new ByteArrayBuilder();

  /** The low {@code width} bytes of an integer, or of a floating-point number's bits. */
  public void addNumber(long value, int width) {
    for (int i = 0; i < width; i++) {
      bytes.append((int) (value >>> (Byte.SIZE * i)));
    }
  }

  /** The length of a text or of an array. */
  public void addLength(int length) {
    int rest = length;
    for (; rest >= 0x80; rest >>>= 7) {
      bytes.append(rest | 0x80);
    }
    bytes.append(rest);
  }

  public void addText(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    addLength(encoded.length);
    addRaw(encoded);
  }

  void addRaw(byte[] raw) {
    bytes.write(raw);
  }

  public int size() {
    return bytes.size();
  }

  /** Returns what was written, and starts afresh. */
  public byte[] drain() {
    byte[] written = bytes.toByteArray();
    bytes.reset();
    return written;
  }
}
