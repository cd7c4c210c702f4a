package dev.shardbench.reports.html;

import dev.shardbench.reports.chart.SeriesStyle;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of plain text under headings.
 *
 * @param numeric picks the columns that hold numbers
 */
record HtmlTable(List<Heading> head, List<List<String>> rows, IntPredicate numeric) {
  private static final int MAX_COLUMNS_ON_A_PHONE = 3;
  private static final int MAX_COLUMNS = 9;

  /** A column's heading; a variant's has its system under it, and its marker for the legend. */
  record Heading(String text, String detail, @Nullable SeriesStyle style) {
    static Heading of(String text) {
      return new Heading(text, "", null);
    }

    static Heading of(JudgedExperiment experiment, VariantRun variant) {
      List<String> names = experiment.variants().map(VariantRun::name).distinct().toList();
      return new Heading(
          variant.name(), variant.system(), new SeriesStyle(names.indexOf(variant.name())));
    }
  }

  /** An empty table, to {@link #add} rows to. */
  static HtmlTable ofText(String... head) {
    return new HtmlTable(
        Stream.of(head).map(Heading::of).toList(), new ArrayList<>(), column -> false);
  }

  void add(String... cells) {
    rows.add(List.of(cells));
  }

  /** A table with a column for each variant. Rows with no value at all are dropped. */
  static HtmlTable ofVariants(String corner, List<Heading> variants, List<List<String>> rows) {
    return new HtmlTable(
        Stream.concat(Stream.of(Heading.of(corner)), variants.stream()).toList(),
        rows.stream().filter(row -> !row.stream().skip(1).allMatch(Numbers.NONE::equals)).toList(),
        column -> column > 0);
  }

  static HtmlTable of(List<String> head, List<List<String>> rows, IntPredicate numeric) {
    return new HtmlTable(head.stream().map(Heading::of).toList(), rows, numeric);
  }

  /** A table that is too wide shows each row as a block, with a label on each cell. */
  String layout() {
    return (head.size() > MAX_COLUMNS ? "blocks" : hasLabels() ? "wide" : "narrow")
        + (numeric.test(1) ? " numeric" : " text");
  }

  boolean hasLabels() {
    return head.size() > MAX_COLUMNS_ON_A_PHONE || !numeric.test(1);
  }

  static <T> List<String> row(String label, List<T> columns, Function<T, String> cell) {
    return Stream.concat(Stream.of(label), columns.stream().map(cell)).toList();
  }
}
