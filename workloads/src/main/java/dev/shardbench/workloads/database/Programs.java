package dev.shardbench.workloads.database;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds an installed program: on the PATH, or where Debian keeps it off the PATH. */
final class Programs {
  private Programs() {}

  static Optional<Path> find(String name, Stream<Path> otherFolders) {
    String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
    return Stream.concat(
            Arrays.stream(path.split(File.pathSeparator, -1)).map(Path::of), otherFolders)
        .filter(Path::isAbsolute)
        .map(folder -> folder.resolve(name))
        .filter(Files::isExecutable)
        .findFirst();
  }
}
