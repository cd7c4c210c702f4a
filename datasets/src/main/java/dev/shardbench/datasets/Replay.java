package dev.shardbench.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.datasets.read.Document;
import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One single-threaded pass over a {@link ReplayWriter}'s file, in constant memory. */
public final class Replay implements AutoCloseable {
  /** Keeps the choice of deletions unrelated to the values generated from the same seed. */
  private static final long DELETION_SALT = 0x5DE1E7ED5DE1E7EDL;

  static final String POSITION_PREFIX = "_position-";

  private final RandomAccessFile file;
  private final ByteBuffer buffer = ByteBuffer.allocate(ReplayWriter.BUFFER_BYTES).limit(0);
  private final SplittableRandom random;
  private final long documents;
  private final List<Dataset.Span> spans;
  private final String positionPrefix;
  private final boolean resized;
  private long position;
  private long copyStart;
  private int copy;
  private int span;
  private long toDelete;

  Replay(Dataset dataset) {
    documents = dataset.documents();
    spans = dataset.spans();
    // Among ids from a file, a bare position could be another document's id.
    positionPrefix = dataset.ownIds() ? POSITION_PREFIX : "";
    resized = !dataset.sources().isEmpty();
    toDelete = resized ? 0 : dataset.deleted();
    random = new SplittableRandom(dataset.seed() ^ DELETION_SALT);
    try {
      file = new RandomAccessFile(dataset.path().toFile(), "r");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The next document, or null after the last. */
  public @Nullable Document next() {
    if (position == documents) {
      return null;
    }
    try {
      if (position == 0 || !fill()) {
        startCopy();
      }
      long number = buffer.getLong();
      int idLength = buffer.getShort();
      int routingLength = buffer.getShort();
      int sourceLength = buffer.getInt();
      // Selection sampling: every subset of exactly the wanted size is equally likely.
      boolean deleted = toDelete > 0 && random.nextLong(documents - position) < toDelete;
      toDelete -= deleted ? 1 : 0;
      if (resized) {
        deleted = number < 0;
        span = (int) ((number & Long.MAX_VALUE) >>> ReplayWriter.NUMBER_BITS);
        number &= (1L << ReplayWriter.NUMBER_BITS) - 1;
      }
      while (!resized
          && span + 1 < spans.size()
          && spans.get(span + 1).first() <= position - copyStart) {
        span++;
      }
      position++;
      String id =
          idLength == 0
              ? positionPrefix + position
              : (copy == 1 ? "" : "_copy-" + copy + "-") + new String(read(idLength), UTF_8);
      String routing = routingLength == 0 ? null : new String(read(routingLength), UTF_8);
      return new Document(id, routing, read(sourceLength), deleted, spans.get(span).unit(), number);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether the last document is of the first copy. */
  boolean isInFirstCopy() {
    return copy == 1;
  }

  private void startCopy() throws IOException {
    copy++;
    copyStart = position;
    span = 0;
    file.seek(0);
    buffer.limit(0);
    if (!fill()) {
      throw new EOFException("The replay file is cut short");
    }
  }

  /** Buffers the next record's header. False at the end of the file. */
  private boolean fill() throws IOException {
    while (buffer.remaining() < ReplayWriter.HEADER_BYTES) {
      buffer.compact();
      int read = file.read(buffer.array(), buffer.position(), buffer.remaining());
      buffer.limit(buffer.position() + Math.max(read, 0)).position(0);
      if (read < 0) {
        return false;
      }
    }
    return true;
  }

  private byte[] read(int length) throws IOException {
    byte[] bytes = new byte[length];
    int buffered = Math.min(length, buffer.remaining());
    buffer.get(bytes, 0, buffered);
    if (buffered < length) {
      file.readFully(bytes, buffered, length - buffered);
    }
    return bytes;
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
