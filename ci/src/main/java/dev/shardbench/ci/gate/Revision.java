package dev.shardbench.ci.gate;

import dev.shardbench.workloads.experiment.ExperimentException;
import dev.shardbench.workloads.experiment.ExperimentFile;
import dev.shardbench.workloads.provision.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of a git revision. They are read out of the repository into a temporary folder, so the
 * work tree and the index are never touched.
 */
public record Revision(String name, Scratch scratch) {

  /** The experiment as it was, reading the files that it names as they were. */
  public ExperimentFile of(ExperimentFile candidate) {
    Path file = Path.of(candidate.label());
    Path folder = real(candidate.folder());
    if (git(folder, null, "rev-parse", "--verify", "--end-of-options", name + "^{commit}") != 0) {
      throw new ExperimentException(
          "--base "
              + name
              + " is neither a file nor a git revision in "
              + folder
              + ". A shallow clone may have to fetch it");
    }
    Path earlier =
        read(folder, file)
            .orElseThrow(
                () ->
                    new ExperimentException(
                        file
                            + " is not in the git revision "
                            + name
                            + ", so there is no base to compare with"));
    Map<Path, Path> located = new HashMap<>();
    return new ExperimentFile(
        candidate.name(),
        file + " in " + name,
        candidate.folder(),
        ExperimentFile.read(earlier).text(),
        path -> located.computeIfAbsent(path, unused -> locate(folder, path)),
        candidate.choices());
  }

  /** A file that is unchanged or that git does not keep, as with a large export, is shared. */
  private Path locate(Path folder, Path file) {
    Path earlier = read(folder, file).orElse(file);
    try {
      return Files.isRegularFile(file) && Files.mismatch(earlier, file) < 0 ? file : earlier;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file, e);
    }
  }

  private Optional<Path> read(Path folder, Path file) {
    String object = name + ":./" + folder.relativize(real(file));
    if (git(folder, null, "cat-file", "-e", object) != 0) {
      return Optional.empty();
    }
    Path copy = scratch.newFolder("base").resolve(file.getFileName());
    if (git(folder, copy, "cat-file", "--filters", object) != 0) {
      throw new ExperimentException("git cannot read " + file + " from " + name);
    }
    return Optional.of(copy);
  }

  /** Git keeps a link as the text of its target, so links are followed here. */
  private static Path real(Path path) {
    try {
      return Files.exists(path)
          ? path.toRealPath()
          : real(path.toAbsolutePath().resolveSibling("")).resolve(path.getFileName());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + path, e);
    }
  }

  private int git(Path folder, @Nullable Path output, String... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
            .directory(folder.toFile())
            .redirectOutput(
                output == null
                    ? ProcessBuilder.Redirect.DISCARD
                    : ProcessBuilder.Redirect.to(output.toFile()))
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    try {
      return scratch.start(builder).onExit().join().exitValue();
    } catch (IOException e) {
      throw new UncheckedIOException("--base " + name + " is no file, and git cannot be run", e);
    }
  }
}
