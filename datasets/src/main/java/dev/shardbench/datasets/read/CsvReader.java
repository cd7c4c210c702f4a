package dev.shardbench.datasets.read;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.datasets.read.CsvRows.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns CSV rows into documents. A first pass finds the columns' types and notation. */
public final class CsvReader {
  private final Path path;
  private final @Nullable String nullText;
  private final CsvLayout layout;
  private final List<CsvColumn> columns = new ArrayList<>();
  private final ByteArrayBuilder document = new ByteArrayBuilder();

  public CsvReader(
      Path path, boolean tabs, List<String> names, @Nullable String nullText, Mapping mapping)
      throws IOException {
    this.path = path;
    this.nullText = nullText;
    layout = CsvLayout.detect(path, tabs, names);
    if (layout.names().stream().anyMatch(name -> name.indexOf(0) >= 0)) {
      throw new BadRecordException(layout.firstLine(), "not UTF-8 text; save it as UTF-8");
    }
    if (names.isEmpty()) {
      requireHeader(mapping);
    }
    Set<String> seen = new HashSet<>();
    for (String header : layout.names()) {
      String name = names.isEmpty() ? mappedSpelling(header, mapping) : header;
      if (!name.isEmpty() && !seen.add(name)) {
        throw new BadRecordException(layout.firstLine(), "two columns are named '" + name + "'");
      }
      columns.add(new CsvColumn(name, mapping));
    }
  }

  /** Refuses a first row that looks like data: it would be lost, and would name the fields. */
  private void requireHeader(Mapping mapping) {
    List<String> names = layout.names();
    if (names.stream().anyMatch(name -> mapping.field(mappedSpelling(name, mapping)) != null)) {
      return;
    }
    for (String name : names) {
      if (CellType.NUMBER.fits(name) || CellType.DATE.fits(name)) {
        throw new BadRecordException(
            layout.firstLine(),
            "'" + name + "' looks like data, not a header; name the columns with 'columns'");
      }
    }
  }

  private String mappedSpelling(String header, Mapping mapping) {
    if (mapping.field(header) != null) {
      return header;
    }
    List<String> alike =
        mapping.fieldNames().stream()
            .filter(name -> CsvLayout.normalize(name).equals(CsvLayout.normalize(header)))
            .filter(name -> !layout.names().contains(name))
            .toList();
    if (alike.size() > 1) {
      throw new BadRecordException(
          layout.firstLine(), "the column '" + header + "' could be any of the fields " + alike);
    }
    return alike.isEmpty() ? header : alike.get(0);
  }

  public void read(long limit, RecordSink sink) throws IOException {
    if (columns.stream().anyMatch(CsvColumn::needsObserving)) {
      forEachRow(limit, this::observe);
      Set<NumberNotation> detected = new HashSet<>();
      columns.forEach(column -> column.detectedNotation().ifPresent(detected::add));
      columns.forEach(column -> column.resolveType(detected, layout.separator()));
    }
    forEachCompleteRow(
        limit, sink, row -> sink.accept(toJson(row.cells()), Metadata.NONE, row.line()));
  }

  /** Passes on the named cells of each row, null for no value. The sink gets only bad rows. */
  public void readCells(
      List<String> names, long limit, RecordSink sink, Consumer<@Nullable String[]> action)
      throws IOException {
    int[] positions = names.stream().mapToInt(layout::position).toArray();
    forEachCompleteRow(
        limit,
        sink,
        row -> {
          @Nullable String[] cells = new String[positions.length];
          for (int i = 0; i < positions.length; i++) {
            String cell = row.cells().get(positions[i]);
            cells[i] = hasValue(cell) ? cell : null;
          }
          action.accept(cells);
        });
  }

  /** Rejects the rows that have too few or too many cells, and those that the action refuses. */
  private void forEachCompleteRow(long limit, RecordSink sink, Consumer<Row> action)
      throws IOException {
    forEachRow(
        limit,
        row -> {
          try {
            if (hasEveryColumn(row.cells())) {
              action.accept(row);
            } else {
              String expected = "expected " + columns.size() + " cells " + layout.names();
              sink.reject(row.line(), expected + " but found " + row.cells().size());
            }
          } catch (IllegalArgumentException e) {
            sink.reject(row.line(), String.valueOf(e.getMessage()));
          }
        });
  }

  private void forEachRow(long limit, Consumer<Row> action) throws IOException {
    try (CsvRows rows = new CsvRows(path, layout.separator())) {
      long records = 0;
      while (records < limit) {
        Row row = rows.next();
        if (row == null) {
          return;
        }
        if (row.line() >= layout.firstLine() && !layout.isHeader(row)) {
          action.accept(row);
          records++;
        }
      }
    }
  }

  private void observe(Row row) {
    if (hasEveryColumn(row.cells())) {
      for (int i = 0; i < Math.min(columns.size(), row.cells().size()); i++) {
        if (hasValue(row.cells().get(i))) {
          columns.get(i).observe(row.cells().get(i), row.line());
        }
      }
    }
  }

  /** Spreadsheets pad rows, so cells past the last name may be there if they are empty. */
  private boolean hasEveryColumn(List<String> cells) {
    for (int i = Math.min(cells.size(), columns.size());
        i < Math.max(cells.size(), columns.size());
        i++) {
      if (!(i < cells.size() ? cells.get(i) : layout.names().get(i)).isEmpty()) {
        return false;
      }
    }
    return true;
  }

  private byte[] toJson(List<String> cells) {
    document.reset();
    try (JsonGenerator json = RecordLimits.JSON.createGenerator(document)) {
      json.writeStartObject();
      for (int i = 0; i < Math.min(columns.size(), cells.size()); i++) {
        if (hasValue(cells.get(i))) {
          if (layout.names().get(i).isEmpty()) {
            throw new IllegalArgumentException(
                "column " + (i + 1) + " has a value, but no name on line " + layout.firstLine());
          }
          columns.get(i).write(cells.get(i), json);
        }
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return document.toByteArray();
  }

  private boolean hasValue(String cell) {
    return !cell.isEmpty() && !cell.equals(nullText);
  }
}
