package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.engine.json.LimitExceededException;
import dev.shardbench.engine.source.SourceException;
import dev.shardbench.workloads.source.HttpSourceClient.ReplyReader;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds ClickHouse's own message in a reply. Current versions put it into the output's format, or
 * after the rows that they have sent, and then cut the connection.
 */
final class ClickHouseErrors {
  private static final Pattern MESSAGE =
      Pattern.compile("Code: \\d+[.,] [^\\r\\n]*Exception: [^\\r\\n]*");
  private static final int TAIL_BYTES = 16 * 1024;
  private static final int MAX_CHARACTERS = 400;

  private ClickHouseErrors() {}

  /** For the body of a failed reply. */
  static String describe(String body) {
    return find(body).orElse(body.lines().findFirst().orElse(""));
  }

  static Optional<String> find(String text) {
    Matcher found = MESSAGE.matcher(text);
    if (!found.find()) {
      return Optional.empty();
    }
    String message = found.group();
    if (found.start() > 0 && text.charAt(found.start() - 1) == '"') {
      // In JSON it is a string, whose line breaks and quotes are escaped.
      message = message.replaceFirst("(\\\\n|\"\\s*}?\\s*$).*", "").replaceAll("\\\\(.)", "$1");
    }
    return Optional.of(message.substring(0, Math.min(message.length(), MAX_CHARACTERS)));
  }

  /**
   * If the reader fails, on an error that it took for a row or on the end that follows one, the
   * server's message is thrown.
   */
  static <T> ReplyReader<T> reporting(String source, ReplyReader<T> reader) {
    return body -> {
      Tail tail = new Tail(body);
      try {
        return reader.read(tail);
      } catch (IOException | LimitExceededException e) {
        Optional<String> error = find(tail.rest());
        if (error.isPresent()) {
          throw new SourceException(source, error.get());
        }
        throw e;
      }
    };
  }

  /** Keeps the last bytes that were read. */
  private static final class Tail extends FilterInputStream {
    private final byte[] ring = new byte[2 * TAIL_BYTES];
    private long count;

    Tail(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int read = in.read(buffer, offset, Math.min(length, TAIL_BYTES));
      if (read > 0) {
        int at = (int) (count % ring.length);
        int first = Math.min(read, ring.length - at);
        System.arraycopy(buffer, offset, ring, at, first);
        System.arraycopy(buffer, offset + first, ring, 0, read - first);
        count += read;
      }
      return read;
    }

    @Override
    public void close() {}

    /** Reads a little further, and gives all that it has kept. */
    String rest() {
      try {
        byte[] unused = readNBytes(TAIL_BYTES);
      } catch (IOException cut) {
        // What came before the cut is in the ring.
      }
      int at = (int) (count % ring.length);
      return new String(ring, at, ring.length - at, UTF_8) + new String(ring, 0, at, UTF_8);
    }
  }
}
