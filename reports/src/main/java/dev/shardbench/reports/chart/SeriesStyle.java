package dev.shardbench.reports.chart;

import java.util.List;
import java.util.Locale;

/** A series' colour, from Okabe and Ito's colour-blind-safe set, and a marker that repeats it. */
public record SeriesStyle(int index) {
  static final List<Integer> COLOURS =
      List.of(0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9, 0xD55E00, 0x222222);
  private static final String GLYPHS = "●■◆▲▼";

  int rgb() {
    return COLOURS.get(index % COLOURS.size());
  }

  int shape() {
    return index % GLYPHS.length();
  }

  /** The colour as CSS writes it. */
  public String colour() {
    return String.format(Locale.ROOT, "#%06x", rgb());
  }

  /** The marker as a character, for a legend. */
  public String glyph() {
    return GLYPHS.substring(shape(), shape() + 1);
  }
}
