package dev.shardbench.datasets.read;

import dev.shardbench.datasets.read.CsvRows.Row;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * The separator, header and first line of a CSV file, detected from its first rows.
 *
 * @param names the header's cells, or the names given; an empty one marks a column that must be
 *     empty
 * @param firstLine the line of the header, or of the first row when there is none
 */
record CsvLayout(char separator, List<String> names, long firstLine) {
  private static final String SEPARATORS = ",;\t|";
  private static final int SAMPLE_ROWS = 30;
  private static final int SAMPLE_CHARACTERS = 1_000_000;

  /** A possible layout, and how many sampled rows have as many cells as its header. */
  private record Candidate(CsvLayout layout, long agreeing) {}

  static CsvLayout detect(Path path, boolean tabs, List<String> columns) throws IOException {
    String separators = tabs ? "\t" : SEPARATORS;
    List<Candidate> candidates = new ArrayList<>();
    for (int i = 0; i < separators.length(); i++) {
      char separator = separators.charAt(i);
      List<Row> rows = sample(path, separator);
      // Rows above the table, such as a title, fill one cell.
      List<Row> table =
          rows.stream().dropWhile(row -> columns.isEmpty() && row.filled() < 2).toList();
      if (table.isEmpty()) {
        continue;
      }
      List<String> names = columns.isEmpty() ? table.get(0).cells() : columns;
      long agreeing = table.stream().filter(row -> row.cells().size() == names.size()).count();
      // Otherwise this is one column, in which a few cells happen to hold the separator.
      if (table.size() == rows.size() || (agreeing > 1 && agreeing * 2 > table.size())) {
        candidates.add(
            new Candidate(new CsvLayout(separator, names, table.get(0).line()), agreeing));
      }
    }
    candidates.sort(Comparator.comparingLong(Candidate::agreeing).reversed());
    if (candidates.isEmpty()) {
      return singleColumn(path, separators.charAt(0), columns);
    }
    if (columns.isEmpty() && candidates.size() > 1) {
      refuseTie(candidates.get(0), candidates.get(1));
    }
    return candidates.get(0).layout();
  }

  private static void refuseTie(Candidate first, Candidate second) {
    if (first.agreeing() == second.agreeing()) {
      String both =
          "'" + first.layout().separator() + "' and '" + second.layout().separator() + "'";
      throw new BadRecordException(
          first.layout().firstLine(),
          "both " + both + " could be the separator; quote the cells that hold either");
    }
  }

  private static CsvLayout singleColumn(Path path, char separator, List<String> columns)
      throws IOException {
    try (CsvRows rows = new CsvRows(path, separator)) {
      Row first = rows.next();
      return first == null || !columns.isEmpty()
          ? new CsvLayout(separator, columns, 1)
          : new CsvLayout(separator, first.cells(), first.line());
    }
  }

  private static List<Row> sample(Path path, char separator) throws IOException {
    List<Row> sample = new ArrayList<>();
    long characters = 0;
    try (CsvRows rows = new CsvRows(path, separator)) {
      while (sample.size() < SAMPLE_ROWS && characters < SAMPLE_CHARACTERS) {
        Row row = rows.next();
        if (row == null) {
          break;
        }
        sample.add(row);
        characters += row.cells().stream().mapToLong(String::length).sum();
      }
    } catch (BadRecordException expected) {
      // A wrong separator breaks quoted cells. With the right one, reading reports this again.
    }
    return sample;
  }

  /** Whether the row repeats the names, as a header does, also in files that were concatenated. */
  boolean isHeader(Row row) {
    if (row.cells().size() != names.size()) {
      return false;
    }
    for (int i = 0; i < names.size(); i++) {
      String cell = row.cells().get(i);
      // Only the first line may differ in case: further down, that is data.
      if (!cell.equals(names.get(i))
          && (row.line() != firstLine || !normalize(cell).equals(normalize(names.get(i))))) {
        return false;
      }
    }
    return row.line() == firstLine || names.size() > 1;
  }

  /** Where the column of this name is, or else the one that is spelt alike. */
  int position(String name) {
    List<String> alike =
        names.stream().filter(each -> normalize(each).equals(normalize(name))).toList();
    if (name.isEmpty() || (!names.contains(name) && alike.size() != 1)) {
      throw new BadRecordException(firstLine, "no column '" + name + "' among " + names);
    }
    return names.indexOf(names.contains(name) ? name : alike.get(0));
  }

  /** A name in lower case, without spaces, underscores or hyphens. */
  static String normalize(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[\\h_-]", "");
  }
}
