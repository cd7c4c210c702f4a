package dev.shardbench.ci.cli;

import dev.shardbench.datasets.Origin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to read a data file: the keys of a data entry, as options. */
final class FileOptions {
  @Option(
      names = "--format",
      paramLabel = "F",
      description = "csv, tsv, ndjson, json or parquet, if the file's name does not tell.")
  private @Nullable String format;

  @Option(
      names = "--columns",
      paramLabel = "NAME",
      split = ",",
      description = "Names for a CSV with no header.")
  private List<String> columns = new ArrayList<>();

  @Option(names = "--null-text", paramLabel = "TEXT", description = "A CSV's text for null.")
  private @Nullable String nullText;

  @Option(
      names = "--id",
      paramLabel = "FIELD",
      description = "The field that holds the id. Default: the file's _id, or the position.")
  private @Nullable String id;

  Origin.File origin(Path path) {
    return new Origin.File(List.of(path), format, columns, nullText, List.of());
  }

  @Nullable String id() {
    return id;
  }

  boolean anyGiven() {
    return format != null || !columns.isEmpty() || nullText != null || id != null;
  }
}
