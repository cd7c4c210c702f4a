package dev.shardbench.reports.text;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds Markdown in which whatever is given stays text. */
final class MarkdownBuilder {
  private static final int MIN_ITEMS = 16;

  private final StringBuilder out = new StringBuilder();
  private final int maxRows;

  /** Longer tables and lists are cut. */
  MarkdownBuilder(int maxRows) {
    this.maxRows = maxRows;
  }

  @Override
  public String toString() {
    return out.toString().stripTrailing() + "\n";
  }

  void folded(String label, Runnable content) {
    out.append("<details><summary>").append(label).append("</summary>\n\n");
    content.run();
    out.append("</details>\n\n");
  }

  void paragraph(String markup, String text) {
    out.append(text.isEmpty() ? "" : markup + Escaping.markdown(text) + "\n\n");
  }

  /** Indented, so that no text can end it. */
  void code(String text) {
    if (!text.isEmpty()) {

      text.lines().forEach(line -> out.append("    ").append(Escaping.oneLine(line)).append('\n'));
      out.append('\n');
    }
  }

  /** As many as there is room for, and then how many more there are. */
  List<String> first(List<String> items) {
    int most = Math.max(maxRows, MIN_ITEMS);
    return items.size() <= most
        ? items
        : Stream.concat(
                items.stream().limit(most),
                Stream.of("The report has " + Numbers.exact(items.size() - most) + " more."))
            .toList();
  }

  void list(List<String> items) {
    first(items).forEach(item -> out.append("- ").append(Escaping.markdown(item)).append('\n'));
    out.append(items.isEmpty() ? "" : "\n");
  }

  void table(List<String> head, List<List<String>> rows) {
    if (!rows.isEmpty()) {
      row(head);
      out.append("|---".repeat(head.size())).append("|\n");
      rows.stream().limit(maxRows).forEach(this::row);
      out.append('\n');
      if (rows.size() > maxRows) {
        paragraph("", "The report has " + Numbers.count(rows.size() - maxRows, "more row") + ".");
      }
    }
  }

  private void row(List<String> cells) {
    out.append(
        cells.stream().map(Escaping::markdown).collect(Collectors.joining(" | ", "| ", " |\n")));
  }
}
