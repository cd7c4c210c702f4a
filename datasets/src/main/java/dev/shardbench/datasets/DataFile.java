package dev.shardbench.datasets;

import static java.util.Objects.requireNonNull;

import dev.shardbench.datasets.mapping.Mapping;
import dev.shardbench.datasets.read.CsvReader;
import dev.shardbench.datasets.read.FileParts;
import dev.shardbench.datasets.read.JsonReader;
import dev.shardbench.datasets.read.ParquetReader;
import dev.shardbench.datasets.read.RecordSink;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The parts of a user's file that hold data, and their one format. */
record DataFile(Origin.File file, List<FileParts.Part> parts, String format) {
  /** An archive may hold other files too, such as a README. */
  static DataFile of(Origin.File file, FileParts opened, Consumer<String> notes) {
    Map<Boolean, List<FileParts.Part>> isData =
        opened.all().stream()
            .collect(
                Collectors.partitioningBy(
                    part ->
                        file.paths().contains(part.path())
                            || FileParts.formatByName(part.name()).isPresent()));
    List<FileParts.Part> parts = requireNonNull(isData.get(true));
    List<FileParts.Part> others = requireNonNull(isData.get(false));
    if (opened.all().isEmpty()) {
      throw new DataException(file.name() + ": holds no files");
    }
    if (parts.isEmpty()) {
      parts = others;
    } else if (!others.isEmpty()) {
      notes.accept(
          "Files whose names tell no format were left out: "
              + others.stream().map(FileParts.Part::name).collect(Collectors.joining(", "))
              + ".");
    }
    if (file.format() != null) {
      return new DataFile(file, parts, file.format());
    }
    List<String> formats =
        parts.stream()
            .map(
                part ->
                    FileParts.formatByName(part.name())
                        .orElseThrow(
                            () -> Origin.File.unknownFormat(file.name() + ", " + part.name())))
            .distinct()
            .toList();
    if (formats.size() > 1) {
      throw new DataException(
          file.name() + ": its parts have different formats: " + String.join(", ", formats));
    }
    return new DataFile(file, parts, formats.get(0));
  }

  boolean isCsv() {
    return Origin.File.isCsv(format);
  }

  /** Whether a place must name its part. */
  boolean hasParts() {
    return parts.size() > 1 || FileParts.isArchive(file.paths().get(0));
  }

  CsvReader csv(List<String> drop, Mapping mapping, RecordSink sink) throws IOException {
    return new CsvReader(
        parts,
        new CsvReader.Options(format.equals("tsv"), file.columns(), file.nullText(), drop),
        mapping,
        sink);
  }

  /** For every format but CSV. */
  void readDocuments(RecordSink sink) throws IOException {
    if (!file.columns().isEmpty() || file.nullText() != null) {
      throw new DataException(
          "columns and null_text are for CSV, but " + file.name() + " is " + format);
    }
    for (int i = 0; i < parts.size() && !sink.isFull(); i++) {
      FileParts.Part part = parts.get(i);
      sink.begin(part, "row");
      if (format.equals("parquet")) {
        ParquetReader.read(part.path(), sink);
      } else {
        JsonReader reader = new JsonReader(part.path());
        sink.begin(part, reader.unit());
        reader.read(sink);
      }
    }
  }
}
