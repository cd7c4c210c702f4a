package dev.shardbench.reports.run;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** The text form of a histogram in a run record: HdrHistogram's compressed encoding, in base64. */
public final class Histograms {
  private Histograms() {}

  public static String encode(Histogram histogram) {
    ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity() + 64);
    // A histogram keeps the buffer that it was encoded through, which is often over 100 kB.
    Histogram copy = new Histogram(histogram);
    copy.add(histogram);
    int length = copy.encodeIntoCompressedByteBuffer(buffer);
    return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
  }

  /** Throws IllegalArgumentException if the text is no histogram. */
  public static Histogram decode(String text) {
    try {
      return Histogram.decodeFromCompressedByteBuffer(
          ByteBuffer.wrap(Base64.getDecoder().decode(text)), 0);
    } catch (DataFormatException | RuntimeException e) {
      throw new IllegalArgumentException("a histogram is damaged", e);
    }
  }
}
