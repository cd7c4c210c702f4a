package dev.shardbench.reports.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lines for a terminal, of which it shows as many as fit, the most important first. */
final class Screen {
  static final int COLUMNS = 120;

  /** Lines that are shown together. A part of a lower rank is more important. */
  static final class Part {
    private final double rank;
    private final List<String> lines;
    private final List<Part> headings;

    private Part(double rank, List<String> lines, List<Part> headings) {
      this.rank = rank;
      this.lines = lines;
      this.headings = headings;
    }
  }

  private final List<Part> parts = new ArrayList<>();

  /** Adds lines that are shown only with a part that names them as its heading. */
  Part heading(List<String> lines) {
    return add(Double.POSITIVE_INFINITY, lines);
  }

  Part add(double rank, List<String> lines, Part... headings) {
    Part part = new Part(rank, lines, List.of(headings));
    parts.add(part);
    return part;
  }

  /** Breaks text between words into at most so many lines. Each but the first is indented more. */
  static List<String> wrap(String indent, String text, int mostLines) {
    int width = COLUMNS - indent.length() - 2;
    List<String> pieces =
        Pattern.compile("\\S.{0," + (width - 1) + "}(?= |$)|\\S.{" + (width - 1) + "}")
            .matcher(Escaping.oneLine(text))
            .results()
            .map(piece -> piece.group().strip())
            .limit(mostLines + 1)
            .toList();
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < Math.min(pieces.size(), mostLines); i++) {
      boolean isCut = i == mostLines - 1 && pieces.size() > mostLines;
      String piece = isCut ? pieces.get(i).replaceFirst(" \\S*$|.$", "…") : pieces.get(i);
      lines.add(indent + (i == 0 ? "" : "  ") + piece);
    }
    return lines;
  }

  /** The parts that fit into so many lines, in the order in which they were added. */
  List<String> fit(int mostLines) {
    Set<Part> shown = new HashSet<>();
    int left = mostLines;
    for (Part part :
        parts.stream().sorted(Comparator.comparingDouble(each -> each.rank)).toList()) {
      List<Part> needed =
          Stream.concat(part.headings.stream(), Stream.of(part))
              .filter(each -> !shown.contains(each))
              .toList();
      int lines = needed.stream().mapToInt(each -> each.lines.size()).sum();
      if (lines > left || Double.isInfinite(part.rank)) {
        break;
      }
      shown.addAll(needed);
      left -= lines;
    }
    return parts.stream().filter(shown::contains).flatMap(part -> part.lines.stream()).toList();
  }
}
