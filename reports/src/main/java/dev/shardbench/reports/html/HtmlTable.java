package dev.shardbench.reports.html;

import dev.shardbench.reports.chart.SeriesStyle;
import dev.shardbench.reports.run.VariantRun;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.verdict.JudgedExperiment;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows of plain text under headings.
 *
 * @param numeric whether the columns after the first hold numbers
 */
record HtmlTable(List<Heading> head, List<List<String>> rows, boolean numeric) {

  /** A column's heading; a variant's has its system under it, and its marker for the legend. */
  record Heading(String text, String detail, @Nullable SeriesStyle style) {
    static Heading of(String text) {
      return new Heading(text, "", null);
    }

    static Heading of(JudgedExperiment experiment, VariantRun variant) {
      List<String> names =
          experiment.points().stream()
              .flatMap(point -> point.variants().stream())
              .map(VariantRun::name)
              .distinct()
              .toList();
      return new Heading(
          variant.name(), variant.system(), new SeriesStyle(names.indexOf(variant.name())));
    }
  }

  /** An empty table, to {@link #add} rows to. */
  static HtmlTable ofText(String... head) {
    return new HtmlTable(Stream.of(head).map(Heading::of).toList(), new ArrayList<>(), false);
  }

  void add(String... cells) {
    rows.add(List.of(cells));
  }

  /** A table with a column for each variant. Rows with no value at all are dropped. */
  static HtmlTable ofVariants(String corner, List<Heading> variants, List<List<String>> rows) {
    return new HtmlTable(
        Stream.concat(Stream.of(Heading.of(corner)), variants.stream()).toList(),
        rows.stream().filter(row -> !row.stream().skip(1).allMatch(Numbers.NONE::equals)).toList(),
        true);
  }

  static <T> List<String> row(String label, List<T> columns, Function<T, String> cell) {
    return Stream.concat(Stream.of(label), columns.stream().map(cell)).toList();
  }

  static String cell(OptionalDouble value, DoubleFunction<String> format) {
    return value.isPresent() ? format.apply(value.getAsDouble()) : Numbers.NONE;
  }
}
