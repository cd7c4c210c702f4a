package dev.shardbench.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.LongStream;

/**
 * Writes one copy of the data: the unit of places, then for each record its place, the lengths of
 * its id and source, and both. An empty id stands for the record's position.
 */
final class ReplayWriter implements AutoCloseable {
  static final int BUFFER_BYTES = 1 << 16;
  static final int HEADER_BYTES = Long.BYTES + Short.BYTES + Integer.BYTES;

  private final DataOutputStream out;
  private final ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
  private final MessageDigest content = sha256();
  private final MessageDigest idDigest = sha256();
  private final LongStream.Builder idHashes = LongStream.builder();
  private long records;

  ReplayWriter(Path path, String unit) throws IOException {
    out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(path), BUFFER_BYTES));
    out.writeUTF(unit);
  }

  void write(long place, byte[] id, byte[] source) {
    header.clear().putLong(place).putShort((short) id.length).putInt(source.length);
    try {
      out.write(header.array());
      if (id.length > 0) {
        out.write(id);
      }
      out.write(source);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // The place stays out of the fingerprint: a blank line changes no data.
    content.update(header.array(), Long.BYTES, HEADER_BYTES - Long.BYTES);
    content.update(id);
    content.update(source);
    if (id.length > 0) {
      idHashes.add(ByteBuffer.wrap(idDigest.digest(id)).getLong());
    }
    records++;
  }

  long records() {
    return records;
  }

  /** Call once, after the last record. It compares 64-bit hashes, at 16 bytes of heap for an id. */
  boolean uniqueIds() {
    long[] hashes = idHashes.build().toArray();
    Arrays.sort(hashes);
    for (int i = 1; i < hashes.length; i++) {
      if (hashes[i] == hashes[i - 1]) {
        return false;
      }
    }
    return true;
  }

  /** Call once, after the last record, with whatever else decides what a replay gives. */
  String fingerprint(String replaySettings) {
    return HexFormat.of().formatHex(content.digest(replaySettings.getBytes(UTF_8)), 0, 16);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
