package dev.shardbench.datasets.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Splits a file into lines and hands on their bytes as they are, blank lines aside. */
public final class NdjsonReader {
  private static final Pattern BULK_ACTION =
      Pattern.compile("\\{\\s*\"(index|create)\"\\s*:\\s*\\{\\s*(\"_[^{}]*)?}\\s*}");

  private final ByteArrayBuilder pending = new ByteArrayBuilder();
  private final RecordSink sink;
  private long line = 1;
  private long records;

  private NdjsonReader(RecordSink sink) {
    this.sink = sink;
  }

  public static void read(Path path, long limit, RecordSink sink) throws IOException {
    try (InputStream in = DataFiles.open(path)) {
      new NdjsonReader(sink).split(in, limit);
    }
  }

  private void split(InputStream in, long limit) throws IOException {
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
          if (records == limit) {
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
    if (pending.size() + to - from > RecordLimits.BYTES) {
      throw RecordLimits.tooLarge(line);
    }
    pending.write(buffer, from, to - from);
  }

  private void endLine() {
    byte[] source = trim(pending.toByteArray());
    pending.reset();
    if (source.length > 0) {
      if (records++ == 0) {
        refuseOtherFormats(new String(source, 0, Math.min(source.length, 1000), ISO_8859_1));
      }
      sink.accept(source, line);
    }
    line++;
  }

  private void refuseOtherFormats(String start) {
    if (start.indexOf(0) >= 0) {
      throw new UnreadableRecord(line, "not UTF-8 text; save it as UTF-8");
    }
    String found = "";
    if (start.startsWith("[")) {
      found = "a JSON array";
    } else if (start.equals("{")) {
      found = "JSON spread over several lines";
    } else if (BULK_ACTION.matcher(start).matches()) {
      found = "the action line of a bulk file";
    }
    if (!found.isEmpty()) {
      throw new UnreadableRecord(
          line, "this is " + found + "; NDJSON has one document on each line");
    }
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
