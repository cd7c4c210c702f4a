package dev.shardbench.datasets.read;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** Opens a user's file as the bytes of its text: unzipped, and past any byte order mark. */
final class DataFiles {
  static final int BUFFER_BYTES = 1 << 16;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private DataFiles() {}

  static boolean isCompressed(Path path) {
    return ending(path).equals("gz") || ending(path).equals("bz2");
  }

  private static String ending(Path path) {
    String name = path.toString().toLowerCase(Locale.ROOT);
    return name.substring(name.lastIndexOf('.') + 1);
  }

  static InputStream open(Path path) throws IOException {
    InputStream file = Files.newInputStream(path);
    try {
      InputStream in =
          new BufferedInputStream(
              switch (ending(path)) {
                case "gz" -> new GZIPInputStream(file, BUFFER_BYTES);
                case "bz2" -> new BZip2CompressorInputStream(new BufferedInputStream(file), true);
                default -> file;
              });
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
