package dev.shardbench.datasets.read;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * The files to read in turn. An archive stands for its files, which are unpacked until this is
 * closed.
 */
public final class FileParts implements Closeable {
  /** Counts the digits in a name as a number, so that part-2 comes before part-10. */
  public static final Comparator<String> NAME_ORDER =
      Comparator.comparing(
              (String name) ->
                  Pattern.compile("\\d{1,20}")
                      .matcher(name)
                      .replaceAll(
                          digits -> "0".repeat(20 - digits.group().length()) + digits.group()))
          .thenComparing(Comparator.naturalOrder());

  /** What operating systems add to an archive. */
  private static final Pattern HIDDEN = Pattern.compile("(^|/)(__MACOSX/|\\.[^/]*$)");

  /** {@code name} is what messages call it. */
  public record Part(String name, Path path) {}

  private final List<Part> all = new ArrayList<>();
  private final List<Path> temporary = new ArrayList<>();
  private final Path folder;

  private FileParts(Path folder) {
    this.folder = folder;
  }

  /** Archives are unpacked into {@code folder}, under names of our own. */
  public static FileParts open(List<Path> files, Path folder) throws IOException {
    FileParts parts = new FileParts(folder);
    try {
      for (Path file : files) {
        if (isArchive(file)) {
          int from = parts.all.size();
          parts.unpack(file);
          parts
              .all
              .subList(from, parts.all.size())
              .sort(Comparator.comparing(Part::name, NAME_ORDER));
        } else {
          parts.all.add(new Part(String.valueOf(file.getFileName()), file));
        }
      }
      return parts;
    } catch (IOException | RuntimeException e) {
      parts.close();
      throw e;
    }
  }

  public static boolean isArchive(Path file) {
    return DataFiles.contentEnding(file.toString()).matches("tar|tgz")
        || DataFiles.ending(file.toString()).equals("zip");
  }

  /** The format of data that a file's name tells. */
  public static Optional<String> formatByName(String name) {
    return Optional.ofNullable(
        switch (DataFiles.contentEnding(name)) {
          case "ndjson", "jsonl", "bulk", "json" -> "json";
          case "csv" -> "csv";
          case "tsv", "tab" -> "tsv";
          case "parquet" -> "parquet";
          default -> null;
        });
  }

  public List<Part> all() {
    return List.copyOf(all);
  }

  private void unpack(Path archive) throws IOException {
    if (DataFiles.ending(archive.toString()).equals("zip")) {
      try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
          try (InputStream content = zip.getInputStream(entry)) {
            CheckedInputStream checked = new CheckedInputStream(content, new CRC32());
            if (add(entry, checked) && checked.getChecksum().getValue() != entry.getCrc()) {
              throw new IOException(entry.getName() + " is damaged");
            }
          }
        }
      }
      return;
    }
    try (TarArchiveInputStream tar = new WholeTar(DataFiles.open(archive))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        if (entry.isLink() || entry.isSymbolicLink()) {
          throw new IOException(entry.getName() + " is a link, and not a file");
        }
        add(entry, tar);
      }
    }
  }

  /** The library takes an archive that is cut between two files for one that ends there. */
  private static final class WholeTar extends TarArchiveInputStream {
    private boolean ended;

    WholeTar(InputStream in) {
      super(in);
    }

    @Override
    protected byte @Nullable [] readRecord() throws IOException {
      byte[] record = super.readRecord();
      if (record == null && !ended) {
        throw new EOFException();
      }
      ended |= isEOFRecord(record);
      return record;
    }
  }

  private boolean add(ArchiveEntry entry, InputStream content) throws IOException {
    if (entry.isDirectory() || HIDDEN.matcher(entry.getName()).find()) {
      return false;
    }
    String ending = DataFiles.ending(entry.getName());
    Path path =
        Files.createTempFile(folder, "part-", ending.matches("\\w{1,10}") ? "." + ending : "");
    temporary.add(path);
    try (OutputStream out = Files.newOutputStream(path)) {
      content.transferTo(out);
    }
    all.add(new Part(entry.getName(), path));
    return true;
  }

  @Override
  public void close() throws IOException {
    for (Path path : temporary) {
      Files.deleteIfExists(path);
    }
  }
}
