package dev.shardbench.datasets.read;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;

/** Opens a user's file as the bytes of its text: unzipped, and past any byte order mark. */
public final class DataFiles {
  static final int BUFFER_BYTES = 1 << 16;
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final Pattern COMPRESSED = Pattern.compile("\\.(gz|bz2|zstd?)$");

  private DataFiles() {}

  static boolean isCompressed(Path path) {
    return COMPRESSED.matcher(path.toString().toLowerCase(Locale.ROOT)).find();
  }

  /** The ending of a name in lower case, or the one before that of a compression. */
  static String contentEnding(String name) {
    return ending(COMPRESSED.matcher(name.toLowerCase(Locale.ROOT)).replaceFirst(""));
  }

  static String ending(String name) {
    return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }

  public static InputStream open(Path path) throws IOException {
    InputStream file = Files.newInputStream(path);
    try {
      InputStream in =
          new BufferedInputStream(
              switch (ending(path.toString())) {
                case "gz", "tgz" -> new GZIPInputStream(file, BUFFER_BYTES);
                case "bz2" -> new BZip2CompressorInputStream(new BufferedInputStream(file), true);
                case "zst", "zstd" -> new ZstdCompressorInputStream(file);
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
