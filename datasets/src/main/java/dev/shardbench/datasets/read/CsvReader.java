package dev.shardbench.datasets.read;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.datasets.read.CsvRows.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns CSV rows into documents. A first pass over all parts finds the columns' types and notation.
 */
public final class CsvReader {
  /**
   * How the file is written.
   *
   * @param names of the columns, if it has no header
   */
  public record Options(
      boolean tabs, List<String> names, @Nullable String nullText, List<String> drop) {}

  private final RecordSink sink;
  private final List<CsvTable> tables = new ArrayList<>();
  private final Map<String, CsvColumn> columns = new LinkedHashMap<>();
  private final ByteArrayBuilder document = new ByteArrayBuilder();
  private long observed;

  public CsvReader(List<FileParts.Part> parts, Options options, Mapping mapping, RecordSink sink)
      throws IOException {
    this.sink = sink;
    for (FileParts.Part part : parts) {
      sink.begin(part, "line");
      CsvLayout layout = CsvLayout.detect(part.path(), options.tabs(), options.names());
      CsvHeader header = CsvHeader.of(layout, !options.names().isEmpty(), options.drop(), mapping);
      tables.add(new CsvTable(part, header, options.nullText(), options.drop()));
      header.fields().stream()
          .filter(name -> !name.isEmpty())
          .forEach(name -> columns.computeIfAbsent(name, any -> new CsvColumn(name, mapping)));
      if (!header.leftOut().isEmpty()) {
        sink.note(
            "Columns that describe a hit or repeat another were left out: "
                + String.join(", ", header.leftOut())
                + ".");
      }
      if (header.isKibanas() && options.nullText() == null) {
        sink.note("A cell that holds only a hyphen has no value, as in Kibana's exports.");
      }
    }
  }

  /** The types are found from the first {@code limit} rows. */
  public void read(long limit) throws IOException {
    if (columns.values().stream().anyMatch(CsvColumn::needsObserving)) {
      for (CsvTable table : tables) {
        sink.begin(table.part, "line");
        table.forEachRow(() -> observed >= limit, row -> observe(table, row));
      }
      Set<NumberNotation> detected = new HashSet<>();
      columns.values().forEach(column -> column.detectedNotation().ifPresent(detected::add));
      char separator = tables.get(0).header.layout().separator();
      columns.values().forEach(column -> column.resolveType(detected, separator));
    }
    for (CsvTable table : tables) {
      read(table);
    }
  }

  private void read(CsvTable table) throws IOException {
    ColumnSums sums = new ColumnSums(table.header.fields().size());
    long[] lastLine = {0};
    boolean ended =
        table.forEachCompleteRow(
            sink,
            row -> {
              double[] numbers = new double[table.header.fields().size()];
              sink.accept(toJson(table, row, numbers), table.metadata(row), row.line());
              sums.add(numbers, row.cells());
              lastLine[0] = row.line();
            });
    if (ended && sums.lastRowHoldsSums()) {
      throw new BadRecordException(
          lastLine[0],
          "the numbers of this last row are the sums of their columns. Remove it or, if it is a document, move it up");
    }
  }

  /** Passes on the named cells of each row, null for no value. The sink gets only bad rows. */
  public void readCells(List<String> names, BiConsumer<@Nullable String[], Metadata> action)
      throws IOException {
    for (CsvTable table : tables) {
      sink.begin(table.part, "line");
      int[] positions = names.stream().mapToInt(table.header.layout()::position).toArray();
      table.forEachCompleteRow(
          sink,
          row -> {
            @Nullable String[] cells = new String[positions.length];
            for (int i = 0; i < positions.length; i++) {
              cells[i] = table.cell(row, positions[i]);
            }
            action.accept(cells, table.metadata(row));
          });
    }
  }

  private void observe(CsvTable table, Row row) {
    observed++;
    List<String> fields = table.hasEveryColumn(row) ? table.header.fields() : List.of();
    for (int i = 0; i < fields.size(); i++) {
      String cell = table.cell(row, i);
      CsvColumn column = columns.get(fields.get(i));
      if (cell != null && column != null) {
        column.observe(cell, table.part.name(), row.line());
      }
    }
  }

  /** Puts each cell's number, or NaN, into {@code numbers}. */
  private byte[] toJson(CsvTable table, Row row, double[] numbers) {
    CsvLayout layout = table.header.layout();
    document.reset();
    try (JsonGenerator json = RecordLimits.JSON.createGenerator(document)) {
      json.writeStartObject();
      for (int i = 0; i < numbers.length; i++) {
        numbers[i] = Double.NaN;
        String cell = table.cell(row, i);
        if (cell == null) {
          continue;
        }
        CsvColumn column = columns.get(table.header.fields().get(i));
        Integer repeated = table.header.repeats().get(i);
        if (column != null) {
          column.write(cell, json);
          numbers[i] = column.number(cell);
        } else if (layout.names().get(i).isEmpty()) {
          throw new IllegalArgumentException(
              "column " + (i + 1) + " has a value, but no name on line " + layout.firstLine());
        } else if (repeated != null && !cell.equals(table.cell(row, repeated))) {
          throw new IllegalArgumentException(
              "the column '"
                  + layout.names().get(i)
                  + "' differs from '"
                  + layout.names().get(repeated)
                  + "'; leave it out with 'drop'");
        }
      }
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return document.toByteArray();
  }
}
