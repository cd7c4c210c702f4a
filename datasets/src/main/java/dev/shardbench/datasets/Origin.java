package dev.shardbench.datasets;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.generate.Generator;
import dev.shardbench.datasets.read.FileParts;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Where documents come from. Constructors throw {@link DataException} for invalid settings. */
public sealed interface Origin {
  /**
   * A user's file, or its parts. Each may be compressed, or an archive.
   *
   * @param format one of {@link #FORMATS}; null when the names tell
   * @param columns names for a CSV with no header; empty when it has one
   * @param nullText a CSV's text for null
   * @param entries the names of the data entries that share it, with this one first; empty if it is
   *     alone
   */
  record File(
      List<Path> paths,
      @Nullable String format,
      List<String> columns,
      @Nullable String nullText,
      List<String> entries)
      implements Origin {
    /** The two JSON formats share a reader, which detects the layout from the content. */
    public static final List<String> FORMATS = List.of("csv", "tsv", "ndjson", "json", "parquet");

    public File {
      paths = List.copyOf(paths);
      columns = List.copyOf(columns);
      if (format != null && !FORMATS.contains(format)) {
        throw new DataException(
            "unknown format '" + format + "'; the formats are " + String.join(", ", FORMATS));
      }
      for (Path path : paths) {
        if (!Files.isRegularFile(path)) {
          throw new DataException(path + (Files.exists(path) ? ": not a file" : ": no such file"));
        }
        if (!FileParts.isArchive(path)) {
          String own =
              format != null
                  ? format
                  : FileParts.formatByName(path.toString())
                      .orElseThrow(() -> unknownFormat(path.toString()));
          if (!isCsv(own) && (!columns.isEmpty() || nullText != null)) {
            throw new DataException(
                "columns and null_text are for CSV, but " + path + " is " + own);
          }
        }
      }
      if (Set.copyOf(columns).size() < columns.size()) {
        throw new DataException("columns holds a name twice: " + columns);
      }
    }

    public File(Path path) {
      this(List.of(path), null, List.of(), null, List.of());
    }

    /** What messages call it. */
    public String name() {
      return paths.get(0).normalize()
          + (paths.size() == 1 ? "" : " and " + (paths.size() - 1) + " more");
    }

    static boolean isCsv(String format) {
      return format.equals("csv") || format.equals("tsv");
    }

    static DataException unknownFormat(String name) {
      return new DataException(
          name
              + ": the name does not tell the format; set format to one of "
              + String.join(", ", FORMATS));
    }
  }

  /**
   * Files that are published for download. A run finds or fetches them, and reads them as a {@link
   * File}.
   *
   * @param entries as for a file
   * @param test whether to take each file's small version
   */
  record Corpus(List<Part> parts, List<String> entries, boolean test) implements Origin {
    /**
     * One file of documents.
     *
     * @param corpus the folder that holds it in Rally's cache
     * @param folder where it may lie already
     * @param url of the folder that it is published in
     * @param bytes 0 where that is not known, as are {@code uncompressedBytes}
     */
    public record Part(
        String name,
        String corpus,
        @Nullable Path folder,
        @Nullable URI url,
        long documents,
        long bytes,
        long uncompressedBytes) {}

    public long documents() {
      return parts.stream().mapToLong(Part::documents).sum();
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
