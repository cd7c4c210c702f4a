package dev.shardbench.datasets.read;

import dev.shardbench.datasets.read.CsvRows.Row;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of one CSV file under its header. */
final class CsvTable {
  final FileParts.Part part;
  final CsvHeader header;
  private final CsvLayout layout;
  private final @Nullable String nullText;
  private final Map<String, Integer> metadata = new HashMap<>();

  CsvTable(FileParts.Part part, CsvHeader header, @Nullable String nullText, List<String> drop) {
    this.part = part;
    this.header = header;
    layout = header.layout();
    this.nullText = nullText == null && header.isKibanas() ? "-" : nullText;
    List<String> names = CsvHeader.names(layout);
    Metadata.FIELDS.stream()
        .filter(name -> names.contains(name) && !drop.contains(name))
        .forEach(name -> metadata.put(name, names.indexOf(name)));
  }

  /** Null for no value. */
  @Nullable String cell(Row row, int position) {
    String cell = position < row.cells().size() ? row.cells().get(position) : "";
    return cell.isEmpty() || cell.equals(nullText) ? null : cell;
  }

  Metadata metadata(Row row) {
    Metadata found = Metadata.NONE;
    for (Map.Entry<String, Integer> column : metadata.entrySet()) {
      found = found.with(column.getKey(), cell(row, column.getValue()));
    }
    return found;
  }

  /** Returns whether the file ended before there were enough rows. */
  boolean forEachRow(BooleanSupplier enough, Consumer<Row> action) throws IOException {
    try (CsvRows rows = new CsvRows(part.path(), layout.separator())) {
      while (!enough.getAsBoolean()) {
        Row row = rows.next();
        if (row == null) {
          return true;
        }
        if (row.line() >= layout.firstLine() && !layout.isHeader(row)) {
          action.accept(row);
        }
      }
      return false;
    }
  }

  /** Rejects the rows that have too few or too many cells, and those that the action refuses. */
  boolean forEachCompleteRow(RecordSink sink, Consumer<Row> action) throws IOException {
    sink.begin(part, "line");
    return forEachRow(
        sink::isFull,
        row -> {
          try {
            if (hasEveryColumn(row)) {
              action.accept(row);
            } else {
              String expected = "expected " + layout.names().size() + " cells " + layout.names();
              sink.reject(row.line(), expected + " but found " + row.cells().size());
            }
          } catch (IllegalArgumentException e) {
            sink.reject(row.line(), String.valueOf(e.getMessage()));
          }
        });
  }

  /** Spreadsheets pad rows, so cells past the last name may be there if they are empty. */
  boolean hasEveryColumn(Row row) {
    List<String> cells = row.cells();
    List<String> names = layout.names();
    for (int i = Math.min(cells.size(), names.size());
        i < Math.max(cells.size(), names.size());
        i++) {
      if (!(i < cells.size() ? cells.get(i) : names.get(i)).isEmpty()) {
        return false;
      }
    }
    return true;
  }
}
