package dev.shardbench.reports.text;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lines up a table for a terminal. */
final class Columns {
  private Columns() {}

  /** A line for each row. {@code right} picks the columns of numbers. */
  static List<String> align(List<List<String>> rows, IntPredicate right) {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0))
            .toArray();
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                    .mapToObj(
                        column -> {
                          String padding = " ".repeat(widths[column] - row.get(column).length());
                          return right.test(column)
                              ? padding + row.get(column)
                              : row.get(column) + padding;
                        })
                    .collect(Collectors.joining("  "))
                    .stripTrailing())
        .toList();
  }
}
