package dev.shardbench.datasets.read;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** Opens a user's file as the bytes of its text: unzipped, and past any byte order mark. */
final class DataFiles {
  static final int BUFFER_BYTES = 1 << 16;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private DataFiles() {}

  static InputStream open(Path path) throws IOException {
    InputStream file = Files.newInputStream(path);
    try {
      boolean zipped = path.toString().toLowerCase(Locale.ROOT).endsWith(".gz");
      InputStream in =
          new BufferedInputStream(zipped ? new GZIPInputStream(file, BUFFER_BYTES) : file);
      in.mark(BYTE_ORDER_MARK.length);
      if (!Arrays.equals(in.readNBytes(BYTE_ORDER_MARK.length), BYTE_ORDER_MARK)) {
        in.reset();
      }
      return in;
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }
}
