package dev.shardbench.reports.chart;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Encodes a chart as an indexed PNG, which is a third of the size of a full-colour one. */
final class Png {
  private static final int TINTS = 6;
  private static final int[] PALETTE =
      Stream.concat(
              SeriesStyle.COLOURS.stream(), Stream.of(Charts.TEXT.getRGB(), Charts.GRID.getRGB()))
          .flatMapToInt(rgb -> IntStream.rangeClosed(0, TINTS).map(step -> tint(rgb, step)))
          .distinct()
          .toArray();

  private Png() {}

  static byte[] encode(BufferedImage image) {
    int width = image.getWidth();
    int height = image.getHeight();
    IndexColorModel model =
        new IndexColorModel(8, PALETTE.length, PALETTE, 0, false, -1, DataBufferByte.TYPE_BYTE);
    BufferedImage indexed =
        new BufferedImage(width, height, BufferedImage.TYPE_BYTE_INDEXED, model);
    int[] pixels = (int[]) image.getRaster().getDataElements(0, 0, width, height, null);
    byte[] indices = new byte[pixels.length];
    Map<Integer, Byte> known = new HashMap<>();
    Function<Integer, Byte> nearest = rgb -> ((byte[]) model.getDataElements(rgb, null))[0];
    for (int i = 0; i < pixels.length; i++) {
      indices[i] =
          i > 0 && pixels[i] == pixels[i - 1]
              ? indices[i - 1]
              : known.computeIfAbsent(pixels[i], nearest);
    }
    indexed.getRaster().setDataElements(0, 0, width, height, indices);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (MemoryCacheImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(indexed, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static int tint(int rgb, int step) {
    Color colour = new Color(rgb);
    return new Color(
            255 - (255 - colour.getRed()) * step / TINTS,
            255 - (255 - colour.getGreen()) * step / TINTS,
            255 - (255 - colour.getBlue()) * step / TINTS)
        .getRGB();
  }
}
