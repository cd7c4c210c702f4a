package dev.shardbench.workloads.config;

import static java.util.Objects.requireNonNullElse;

import dev.shardbench.datasets.read.FileParts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds and reads the files that an entry names, relative to the experiment file. */
public record NamedFiles(ConfigNode entry) {

  /** The path of a data file. */
  public Path path() {
    return locate(named(), FileLocator.Kind.DATA);
  }

  /** The path of a folder, which need not exist. */
  public Path folder() {
    return named();
  }

  /** The paths of data files. A {@code *} or {@code ?} in a file's name makes it a pattern. */
  public List<Path> paths() {
    List<Path> paths = new ArrayList<>();
    for (ConfigNode item : entry.someItems("the path of a file")) {
      NamedFiles files = item.files();
      files.matches().forEach(path -> paths.add(files.locate(path, FileLocator.Kind.DATA)));
    }
    if (Set.copyOf(paths).size() < paths.size()) {
      throw entry.mistake("this names a file twice");
    }
    return List.copyOf(paths);
  }

  /** The entry or, if it is a path, the one value in that file. */
  public ConfigNode oneValue() {
    List<ConfigNode> values = pasted().stream().flatMap(each -> each.values().stream()).toList();
    if (values.size() != 1) {
      throw entry.mistake("the file must hold one JSON value, and has " + values.size());
    }
    return values.get(0);
  }

  /**
   * The requests in the file that the entry names or in its own lines of text, or else one with the
   * entry as its value.
   */
  public List<ConsoleText.Pasted> pasted() {
    if (!entry.value().isTextual()) {
      List<ConfigNode> values = entry.isPresent() ? List.of(entry) : List.of();
      return List.of(new ConsoleText.Pasted("", "", entry.place(), values));
    }
    if (entry.text().contains("\n")) {
      return ConsoleText.read(
          entry.place() + ", in its text", entry.document().folder(), entry.text());
    }
    Path path = locate(named(), FileLocator.Kind.DEFINITION);
    if (!Files.isRegularFile(path)) {
      throw entry.mistake("no such file: " + path);
    }
    return ConsoleText.read(path, YamlDocument.readText(path));
  }

  private Path named() {
    return entry.document().pathAt(entry.pointer(), entry.text());
  }

  private Path locate(Path named, FileLocator.Kind kind) {
    try {
      return entry.document().files().locate(named, kind);
    } catch (ExperimentException e) {
      throw entry.mistake(String.valueOf(e.getMessage()));
    }
  }

  private List<Path> matches() {
    Path named = named();
    String name = String.valueOf(named.getFileName());
    if (Files.exists(named) || !(name.contains("*") || name.contains("?"))) {
      return List.of(named);
    }
    Pattern pattern =
        Pattern.compile(Pattern.quote(name).replace("*", "\\E.*\\Q").replace("?", "\\E.\\Q"));
    String[] siblings = named.toAbsolutePath().resolveSibling("").toFile().list();
    List<Path> found =
        Stream.of(requireNonNullElse(siblings, new String[0]))
            .filter(pattern.asMatchPredicate())
            .filter(each -> !each.startsWith(".") || name.startsWith("."))
            .sorted(FileParts.NAME_ORDER)
            .map(named::resolveSibling)
            .filter(Files::isRegularFile)
            .toList();
    if (found.isEmpty()) {
      throw entry.mistake("no file matches " + named);
    }
    return found;
  }
}
