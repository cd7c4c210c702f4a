package dev.shardbench.workloads.provision;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;

/** A program that the user has unpacked. It is copied before it runs, and so never written to. */
public final class Installation {
  private Installation() {}

  /** Copies all but {@code leftOut}, which are relative paths. Links become what they point to. */
  public static void copy(Path home, Path destination, Set<String> leftOut) {
    try {
      copy(home, home, destination, leftOut);
    } catch (IOException e) {
      throw new ServerException("Cannot copy " + home + ": cannot read " + e.getMessage(), e);
    }
  }

  private static void copy(Path home, Path from, Path to, Set<String> leftOut) throws IOException {
    if (leftOut.contains(home.relativize(from).toString())) {
      return;
    }
    if (Files.isDirectory(from)) {
      Files.createDirectory(to);
      try (Stream<Path> children = Files.list(from)) {
        for (Path child : children.toList()) {
          copy(home, child, to.resolve(child.getFileName()), leftOut);
        }
      }
    } else if (Files.isRegularFile(from)) {
      Files.copy(from, to);
    }
  }
}
