package dev.shardbench.datasets.read;

import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** Splits a file into lines and passes on their bytes unparsed. Skips blank lines. */
final class JsonLinesReader {
  private final ByteArrayBuilder pending = new ByteArrayBuilder();
  private final DocumentUnwrapper records;
  private long line = 1;

  JsonLinesReader(DocumentUnwrapper records) {
    this.records = records;
  }

  void read(InputStream in) throws IOException {
    byte[] buffer = new byte[DataFiles.BUFFER_BYTES];
    byte previous = 0;
    for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
      int start = 0;
      for (int i = 0; i < length; i++) {
        byte current = buffer[i];
        if (current == '\r' || current == '\n') {
          append(buffer, start, i);
          start = i + 1;
          if (current == '\r' || previous != '\r') {
            endLine();
          }
          if (records.isFull()) {
            return;
          }
        }
        previous = current;
      }
      append(buffer, start, length);
    }
    endLine();
  }

  private void append(byte[] buffer, int from, int to) {
    if (pending.size() + to - from > RecordLimits.MAX_BYTES) {
      throw RecordLimits.tooLarge(line);
    }
    pending.write(buffer, from, to - from);
  }

  private void endLine() throws IOException {
    byte[] source = trim(pending.toByteArray());
    pending.reset();
    if (source.length > 0) {
      records.accept(source, line);
    }
    line++;
  }

  private static byte[] trim(byte[] bytes) {
    int from = 0;
    int to = bytes.length;
    while (from < to && isBlank(bytes[from])) {
      from++;
    }
    while (from < to && isBlank(bytes[to - 1])) {
      to--;
    }
    return to - from == bytes.length ? bytes : Arrays.copyOfRange(bytes, from, to);
  }

  private static boolean isBlank(byte character) {
    return character == ' ' || character == '\t';
  }
}
