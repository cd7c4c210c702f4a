package dev.shardbench.datasets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.generate.Generator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where documents come from. Constructors throw {@link DataException} for invalid settings. */
public sealed interface Origin {
  /**
   * A user's file, compressed if its name ends in {@code .gz} or {@code .bz2}.
   *
   * @param format one of {@link #FORMATS}; null when the name tells
   * @param columns names for a CSV with no header; empty when it has one
   * @param nullText a CSV's text for null
   */
  record File(Path path, @Nullable String format, List<String> columns, @Nullable String nullText)
      implements Origin {
    /** The two JSON formats share a reader, which detects the layout from the content. */
    public static final List<String> FORMATS = List.of("csv", "tsv", "ndjson", "json", "parquet");

    private static final Set<String> CSV_FORMATS = Set.of("csv", "tsv");

    public File {
      columns = List.copyOf(columns);
      if (!Files.isRegularFile(path)) {
        throw new DataException(path + (Files.exists(path) ? ": not a file" : ": no such file"));
      }
      format = format == null ? formatByName(path) : format;
      if (!FORMATS.contains(format)) {
        throw new DataException(
            "unknown format '" + format + "'; the formats are " + String.join(", ", FORMATS));
      }
      if (!CSV_FORMATS.contains(format) && (!columns.isEmpty() || nullText != null)) {
        throw new DataException("columns and null_text are for CSV, but " + path + " is " + format);
      }
      if (Set.copyOf(columns).size() < columns.size()) {
        throw new DataException("columns holds a name twice: " + columns);
      }
    }

    public File(Path path) {
      this(path, null, List.of(), null);
    }

    boolean isCsv() {
      return CSV_FORMATS.contains(format);
    }

    private static String formatByName(Path path) {
      String name = path.toString().toLowerCase(Locale.ROOT).replaceFirst("\\.(gz|bz2)$", "");
      return switch (name.substring(name.lastIndexOf('.') + 1)) {
        case "ndjson", "jsonl", "bulk" -> "ndjson";
        case "json" -> "json";
        case "csv" -> "csv";
        case "tsv", "tab" -> "tsv";
        case "parquet" -> "parquet";
        default ->
            throw new DataException(
                path
                    + ": the name does not tell the format; set format to one of "
                    + String.join(", ", FORMATS));
      };
    }
  }

  /** Documents written in the experiment file. */
  record Inline(List<JsonNode> documents) implements Origin {
    public Inline {
      documents = documents.stream().<JsonNode>map(JsonNode::deepCopy).toList();
    }
  }

  /** A built-in generator and its settings. */
  record Generated(String name, Map<String, JsonNode> settings) implements Origin {
    public Generated {
      settings = Map.copyOf(settings);
      try {
        Generator.named(name, settings);
      } catch (IllegalArgumentException e) {
        throw new DataException(String.valueOf(e.getMessage()), e);
      }
    }
  }
}
