package dev.shardbench.datasets.read;

import java.util.List;
import java.util.regex.Pattern;

/** Notices a row that holds the sums of the rows above it, as a spreadsheet's last row may. */
final class ColumnSums {
  private static final Pattern LABEL =
      Pattern.compile("(?i)\\b((sub)?tota(l|ls|le|al)|sum(me|a)?|somme|gesamt\\w*)\\b");

  private final double[] sums;
  private final long[] terms;
  private double[] last;
  private List<String> lastCells = List.of();

  ColumnSums(int columns) {
    sums = new double[columns];
    terms = new long[columns];
    last = new double[0];
  }

  /** {@code numbers} has NaN for each cell that is none. */
  void add(double[] numbers, List<String> cells) {
    for (int i = 0; i < last.length; i++) {
      if (!Double.isNaN(last[i]) && last[i] != 0) {
        sums[i] += last[i];
        terms[i]++;
      }
    }
    last = numbers;
    lastCells = cells;
  }

  /**
   * Ids such as 1, 2, 3 are sums by chance, so a sum of two counts only beside a word such as
   * Total.
   */
  boolean lastRowHoldsSums() {
    long mostTerms = 0;
    for (int i = 0; i < last.length; i++) {
      if (!Double.isNaN(last[i])) {
        double rounding = sums[i] == Math.rint(sums[i]) ? 0 : 0.011;
        if (Math.abs(last[i] - sums[i]) > rounding + 1e-12 * Math.abs(sums[i])) {
          return false;
        }
        mostTerms = Math.max(mostTerms, terms[i]);
      }
    }
    return mostTerms > 2
        || (mostTerms > 0 && lastCells.stream().anyMatch(cell -> LABEL.matcher(cell).find()));
  }
}
