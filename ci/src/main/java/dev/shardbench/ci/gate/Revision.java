package dev.shardbench.ci.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shardbench.workloads.config.ExperimentException;
import dev.shardbench.workloads.config.FileLocator;
import dev.shardbench.workloads.experiment.yaml.ExperimentFile;
import dev.shardbench.workloads.provision.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The files of a git revision. They are read out of the repository into a temporary folder, so the
 * work tree and the index are never touched.
 */
public final class Revision {
  /** A partial clone or a filter may fetch, and git then quotes the address of the remote. */
  private static final Pattern LOGIN_IN_URL = Pattern.compile("//[^/\\s]*@");

  private final String name;
  private final Scratch scratch;
  private final Set<String> sharedFiles = new LinkedHashSet<>();

  public Revision(String name, Scratch scratch) {
    this.name = name;
    this.scratch = scratch;
  }

  /** The experiment as it was, reading the files that it names as they were. */
  public ExperimentFile of(ExperimentFile candidate) {
    Path file = Path.of(candidate.label());
    Path folder = real(candidate.folder());
    String unknown = "--base " + name + " is neither a file nor a git revision in " + folder;
    String advice = ". A shallow clone may have to fetch it";
    git(folder, unknown + advice, "rev-parse", "--verify", "--end-of-options", name + "^{commit}");
    Path top = git(folder, "--base " + name + " needs a work tree", "rev-parse", "--show-toplevel");
    Path root = real(Path.of(text(top)));
    Path earlier =
        read(root, file).orElseThrow(() -> absent(file, "so there is no base to compare with"));
    Map<Path, Optional<Path>> copies = new HashMap<>();
    FileLocator locator =
        (path, kind) ->
            copies
                .computeIfAbsent(path, unused -> read(root, path))
                .map(copy -> isUnchanged(path, copy) ? path : copy)
                .orElseGet(() -> share(root, path, kind));
    String label = file + " in " + name;
    String text = ExperimentFile.read(earlier).text();
    return new ExperimentFile(
        candidate.name(), label, candidate.folder(), text, locator, candidate.choices());
  }

  /** The data files that were asked for so far, and taken from the work tree. */
  public List<String> sharedFiles() {
    return List.copyOf(sharedFiles);
  }

  /** The work tree's file replaces one that the revision lacks only if it is untracked data. */
  private Path share(Path root, Path file, FileLocator.Kind kind) {
    if (kind == FileLocator.Kind.DEFINITION || lists(root, file, "ls-files")) {
      throw absent(
          file,
          "and the work tree's file may hold the change itself. Commit it to the base, or give --base a file");
    }
    sharedFiles.add(file.normalize().toString());
    return file;
  }

  private ExperimentException absent(Path file, String consequence) {
    return new ExperimentException(
        file + " is not in the git revision " + name + ", " + consequence);
  }

  /** The two sides then share the file, and whatever is loaded from it. */
  private static boolean isUnchanged(Path file, Path earlier) {
    try {
      return Files.isRegularFile(file) && Files.mismatch(earlier, file) < 0;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file, e);
    }
  }

  private Optional<Path> read(Path root, Path file) {
    if (!lists(root, file, "ls-tree", name)) {
      return Optional.empty();
    }
    String object = name + ":" + root.relativize(real(file));
    String failure = "git cannot read " + file + " from " + name;
    Path content = git(root, failure, "cat-file", "--filters", object);
    try {
      return Optional.of(
          Files.move(content, scratch.newFolder("base").resolve(file.getFileName())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Whether this listing command of git names the file. */
  private boolean lists(Path root, Path file, String... command) {
    Path real = real(file);
    String[] words =
        Stream.concat(Stream.of(command), Stream.of("--", real.toString())).toArray(String[]::new);
    return real.startsWith(root)
        && !text(git(root, "git cannot look for " + file, words)).isEmpty();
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

  /**
   * Returns the file that holds git's output. If git fails, its own message follows {@code
   * failure}.
   */
  private Path git(Path folder, String failure, String... arguments) {
    Path output = scratch.newFolder("git").resolve("output");
    ProcessBuilder builder = new ProcessBuilder("git", "--literal-pathspecs");
    builder.directory(folder.toFile()).redirectOutput(output.toFile());
    builder.command().addAll(List.of(arguments));
    try {
      Process git = scratch.start(builder);
      git.getOutputStream().close();
      String said = new String(git.getErrorStream().readAllBytes(), UTF_8).strip();
      if (git.onExit().join().exitValue() != 0) {
        throw new ExperimentException(
            failure + ". git says: " + LOGIN_IN_URL.matcher(said).replaceAll("//"));
      }
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException("--base " + name + " is no file, and git cannot be run", e);
    }
  }

  private static String text(Path output) {
    try {
      return new String(Files.readAllBytes(output), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
