package dev.shardbench.reports;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.reports.run.HistogramLogs;
import dev.shardbench.reports.run.RunFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The files that each command writes into an output folder. Shardbench's files are recognised by
 * their first bytes, so that no other file is replaced or removed.
 */
public enum OutputFiles {
  RECORD(Map.of(RunFile.NAME, "\\A\\{\\s*\"formatVersion\" : \\d+,\\s*\"shardbench\" :")),
  REPORTS(
      Map.of(
          "report.html",
          OutputFiles.PAGE,
          "summary.md",
          "\\A# Shardbench results\\R",
          "summary.json",
          "\\A\\{\\s*\"status\" : \\d+,\\s*\"quick\" :",
          "junit.xml",
          "<testcase classname=\"shardbench\\.|\\?><testsuites></testsuites>")),
  ADVICE(
      Map.of(
          "advised.yaml",
          "\\A# Written by shardbench advise",
          "advised-index.json",
          "\\A\\{\\s*(\".*\" : \\{\\s*)?\"settings\" : \\{\\s*\"number_of_shards\" : \\d+[,\\s]")),
  HISTORY(Map.of("history.html", OutputFiles.PAGE)),
  CALIBRATION(
      Map.of(
          "calibration.md",
          "\\A# Shardbench calibration\\R",
          "calibration.json",
          "\\A\\{\\s*(\"rounds\" : \\d+,\\s*)?\"margin\" : .*\\s*\"gates\" :")),
  SKEW(
      Map.of(
          "skew.html",
          OutputFiles.PAGE,
          "skew.json",
          "\\A\\{\\s*\"file\" : .*\\s*\"documents\" : \\d+,\\s*\"keys\" :"));

  static final String HISTOGRAMS = "histograms";
  private static final String PAGE = " · Shardbench</title>";
  private static final int HEAD_BYTES = 1 << 16;

  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  private final Map<String, String> patternsByName;

  OutputFiles(Map<String, String> patternsByName) {
    this.patternsByName = patternsByName;
  }

  /** The files that have one of these names but were not written by Shardbench. */
  public List<Path> foreignIn(Path folder) throws IOException {
    List<Path> foreign = new ArrayList<>();
    for (Map.Entry<Path, String> file : existingIn(folder).entrySet()) {
      if (!isOurs(file.getKey(), file.getValue())) {
        foreign.add(file.getKey());
      }
    }
    return foreign;
  }

  /** Removes those that Shardbench wrote. */
  public void removeFrom(Path folder) throws IOException {
    for (Map.Entry<Path, String> file : existingIn(folder).entrySet()) {
      if (isOurs(file.getKey(), file.getValue())) {
        Files.delete(file.getKey());
        Path parent = file.getKey().resolveSibling("");
        if (parent.equals(folder.resolve(HISTOGRAMS)) && !Files.isSymbolicLink(parent)) {
          // This fails while the folder holds any other file.
          parent.toFile().delete();
        }
      }
    }
  }

  private Map<Path, String> existingIn(Path folder) throws IOException {
    Map<Path, String> files = new TreeMap<>();
    patternsByName.forEach((name, pattern) -> files.put(folder.resolve(name), pattern));
    if (this == REPORTS && Files.isDirectory(folder.resolve(HISTOGRAMS))) {
      try (DirectoryStream<Path> logs =
          Files.newDirectoryStream(folder.resolve(HISTOGRAMS), HistogramLogs.NAMES)) {
        logs.forEach(log -> files.put(log, Pattern.quote(HistogramLogs.COMMENT)));
      }
    }
    files.keySet().removeIf(file -> !Files.exists(file, LinkOption.NOFOLLOW_LINKS));
    return files;
  }

  private static boolean isOurs(Path file, String pattern) throws IOException {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream content = Files.newInputStream(file)) {
      return Pattern.compile(pattern)
          .matcher(new String(content.readNBytes(HEAD_BYTES), UTF_8))
          .find();
    }
  }
}
