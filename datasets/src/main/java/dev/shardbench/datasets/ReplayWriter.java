package dev.shardbench.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.datasets.read.Document;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one copy of the data: for each record its place, the lengths of its id, routing value and
 * source, and those three. An empty id stands for the record's position. In resized data, the place
 * also holds the record's span, and its sign marks a deletion.
 */
final class ReplayWriter implements DocumentValidator.Store, AutoCloseable {
  static final int BUFFER_BYTES = 1 << 16;
  static final int HEADER_BYTES = Long.BYTES + 2 * Short.BYTES + Integer.BYTES;
  static final int NUMBER_BITS = 40;
  private static final byte[] NONE = {};

  private final OutputStream out;
  private final ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
  private final MessageDigest content = sha256();
  private final MessageDigest idDigest = sha256();
  private final LongStream.Builder idHashes = LongStream.builder();
  private long records;
  private boolean hasIds;

  ReplayWriter(Path path) throws IOException {
    out = new BufferedOutputStream(Files.newOutputStream(path), BUFFER_BYTES);
  }

  @Override
  public void write(
      long place, @Nullable String ownId, @Nullable String ownRouting, byte[] source) {
    byte[] id = ownId == null ? NONE : ownId.getBytes(UTF_8);
    append(place, id, ownRouting, source);
    if (id.length > 0) {
      hasIds = true;
      idHashes.add(ByteBuffer.wrap(idDigest.digest(id)).getLong());
    }
  }

  /** Writes a record of resized data, and keeps nothing of its id. */
  void write(Document document, int span) {
    long place = ((long) span << NUMBER_BITS) | document.number();
    content.update((byte) (document.deleted() ? 1 : 0));
    append(
        document.deleted() ? place | Long.MIN_VALUE : place,
        document.id().getBytes(UTF_8),
        document.routing(),
        document.source());
  }

  private void append(long place, byte[] id, @Nullable String ownRouting, byte[] source) {
    byte[] routing = ownRouting == null ? NONE : ownRouting.getBytes(UTF_8);
    header.clear().putLong(place).putShort((short) id.length);
    header.putShort((short) routing.length).putInt(source.length);
    try {
      out.write(header.array());
      if (id.length > 0) {
        out.write(id);
      }
      if (routing.length > 0) {
        out.write(routing);
      }
      out.write(source);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // The line number is left out of the fingerprint, so blank lines do not change it.
    content.update(header.array(), Long.BYTES, HEADER_BYTES - Long.BYTES);
    content.update(id);
    content.update(routing);
    content.update(source);
    records++;
  }

  boolean hasIds() {
    return hasIds;
  }

  long records() {
    return records;
  }

  /** Call once, after the last record. It compares 64-bit hashes, at 16 bytes of heap for an id. */
  long repeatedIds() {
    long[] hashes = idHashes.build().toArray();
    Arrays.sort(hashes);
    return IntStream.range(1, hashes.length).filter(i -> hashes[i] == hashes[i - 1]).count();
  }

  /** Call once, after the last record. The settings are the other inputs that affect a replay. */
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
