package dev.shardbench.workloads.config;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.datasets.read.FileParts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that a name with {@code *} or {@code ?} stands for. */
final class FilePattern {
  private FilePattern() {}

  static List<Path> expand(Path named, ConfigNode blame) {
    String name = String.valueOf(named.getFileName());
    if (Files.exists(named) || !(name.contains("*") || name.contains("?"))) {
      return List.of(named);
    }
    Pattern pattern =
        Pattern.compile(Pattern.quote(name).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
    List<Path> found =
        Stream.of(
                requireNonNullElse(
                    named.toAbsolutePath().resolveSibling("").toFile().list(), new String[0]))
            .filter(
                each ->
                    pattern.matcher(each).matches()
                        && (!each.startsWith(".") || name.startsWith(".")))
            .sorted(FileParts.NAME_ORDER)
            .map(named::resolveSibling)
            .filter(Files::isRegularFile)
            .toList();
    if (found.isEmpty()) {
      throw blame.mistake("no file matches " + named);
    }
    return found;
  }
}
