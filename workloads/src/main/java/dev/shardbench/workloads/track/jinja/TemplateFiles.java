package dev.shardbench.workloads.track.jinja;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.YamlDocument;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads a track's files, and only those: from its folder, from its git repository, or from the
 * {@code common_operations} beside it.
 */
public final class TemplateFiles {
  private static final Pattern COLLECT =
      Pattern.compile("\\{\\{ +(?:rally|benchmark)\\.collect\\(parts=\"([^\"]+)\"\\) +}}");
  private static final int MAX_DEPTH = 20;

  /** A template, and the place that each of its lines comes from. */
  record Source(StringBuilder text, List<String> places) {
    String place(int line) {
      return places.get(Math.max(0, Math.min(line, places.size()) - 1));
    }
  }

  private final Path folder;
  private final List<Path> roots = new ArrayList<>();
  private final Set<String> words = new HashSet<>();
  private long characters;

  public TemplateFiles(Path folder) throws IOException {
    this.folder = folder;
    Path real = folder.toRealPath();
    roots.add(real);
    roots.add(real.resolveSibling("common_operations"));
    Stream.iterate(real, Objects::nonNull, Path::getParent)
        .filter(each -> Files.exists(each.resolve(".git")))
        .findFirst()
        .ifPresent(roots::add);
  }

  /** Whether a file that was read has this name in it. */
  public boolean mentions(String name) {
    return words.contains(name);
  }

  /** With each {@code collect} replaced by its files, as Rally does before it renders. */
  Source read(String name) {
    Source source = new Source(new StringBuilder(), new ArrayList<>());
    append(folder.resolve(name), source, 0);
    return source;
  }

  /** The files that a pattern matches, in order, by their names from the track's folder. */
  List<String> matching(String pattern) {
    return matching(folder.resolve(pattern)).stream()
        .map(file -> folder.relativize(file).toString())
        .toList();
  }

  private void append(Path file, Source source, int depth) {
    if (depth > MAX_DEPTH) {
      throw new ExperimentException(
          file.normalize() + ": files collect each other more than " + MAX_DEPTH + " deep");
    }
    List<String> lines = text(file).lines().toList();
    for (int line = 0; line < Math.max(1, lines.size()); line++) {
      String place = file.normalize() + ", line " + (line + 1);
      String text = lines.isEmpty() ? "" : lines.get(line);
      if (line > 0 || source.places().isEmpty()) {
        source.text().append(line > 0 ? "\n" : "");
        source.places().add(place);
      }
      Matcher collect = COLLECT.matcher(text);
      while (collect.find()) {
        collect.appendReplacement(source.text(), "");
        String separator = "\n";
        for (Path part : matching(file.resolveSibling(collect.group(1)))) {
          source.text().append(separator);
          source.places().add(part.normalize() + ", line 1");
          append(part, source, depth + 1);
          separator = ",\n";
        }
      }
      collect.appendTail(source.text());
    }
  }

  private List<Path> matching(Path pattern) {
    Path parent = requireNonNull(pattern.toAbsolutePath().getParent());
    if (!Files.isDirectory(parent)) {
      if (parent.toString().matches(".*[*?].*")) {
        throw new ExperimentException(
            pattern.normalize() + ": only the name of a file may be a pattern");
      }
      return List.of();
    }
    PathMatcher matcher = FileSystems.getDefault().getPathMatcher("glob:" + pattern.getFileName());
    return Stream.of(requireNonNullElse(inside(parent).toFile().list(), new String[0]))
        .filter(name -> !name.startsWith(".") && matcher.matches(Path.of(name)))
        .sorted()
        .map(pattern::resolveSibling)
        .toList();
  }

  private String text(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new ExperimentException(file.normalize() + ": no such file");
    }
    characters += file.toFile().length() + 100;
    if (characters > Values.MAX_SIZE) {
      throw new ExperimentException(
          file.normalize()
              + ": the track's templates are larger than "
              + (Values.MAX_SIZE >> 20)
              + " MB");
    }
    String text = YamlDocument.readText(inside(file));
    Pattern.compile("\\w+").matcher(text).results().forEach(word -> words.add(word.group()));
    return text;
  }

  private Path inside(Path path) {
    try {
      Path real = path.toRealPath();
      if (roots.stream().noneMatch(real::startsWith)
          || real.toString().matches(".*/\\.git(/.*)?")) {
        throw new ExperimentException(
            path.normalize() + ": a template may read only the files of its track's repository");
      }
      return real;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
