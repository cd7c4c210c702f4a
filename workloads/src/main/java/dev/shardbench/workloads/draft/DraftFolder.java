package dev.shardbench.workloads.draft;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.shardbench.workloads.config.Schema;
import dev.shardbench.workloads.provision.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;

/**
 * The files that {@code init} writes. They are made in a temporary folder and published together,
 * so a failure or Ctrl-C leaves none.
 */
public final class DraftFolder implements AutoCloseable {
  private static final String IGNORE_FILE = ".gitignore";

  private final Path folder;
  private final Scratch staging;
  private final List<String> names = new ArrayList<>();
  private final List<String> privateNames = new ArrayList<>();

  public DraftFolder(Path folder) throws IOException {
    this.folder = folder;
    staging = Scratch.create(Files.createDirectories(folder.toAbsolutePath()).toRealPath(), "init");
  }

  public void refuseExisting(String name) throws IOException {
    if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
      throw new IOException(folder.resolve(name) + " exists already, so nothing was written");
    }
  }

  /** Returns where the file is until it is published. */
  public Path write(String name, String text) throws IOException {
    return Files.writeString(add(name), text);
  }

  /** With the line that leads an editor to the schema, which is published beside it. */
  public void writeExperiment(String name, String text) throws IOException {
    Path unused = write(name, Schema.FIRST_LINE + text);
    if (!names.contains(Schema.FILE)
        && !Files.exists(folder.resolve(Schema.FILE), LinkOption.NOFOLLOW_LINKS)) {
      unused = write(Schema.FILE, Schema.json());
    }
  }

  /** An empty file for users' data, which only its owner may read and git ignores. */
  Path createPrivate(String name) throws IOException {
    privateNames.add(name);
    return Files.createFile(add(name), mode("rw-------"));
  }

  /** Takes back a file that was added. */
  void discard(String name) {
    names.remove(name);
    privateNames.remove(name);
  }

  private Path add(String name) throws IOException {
    refuseExisting(name);
    names.add(name);
    Path file = staging.path().resolve(name);
    // Only one level: after Ctrl-C, the temporary folder must stay removed.
    if (!Files.isDirectory(requireNonNull(file.getParent()))) {
      Files.createDirectory(file.getParent());
    }
    return file;
  }

  /** How the experiment names a file of the user's, or one of these. */
  public String pathOf(Path file) throws IOException {
    Path parent = requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
    Path base =
        parent.startsWith(staging.path()) ? staging.path() : folder.toAbsolutePath().toRealPath();
    return base.relativize(parent.resolve(file.getFileName())).toString();
  }

  /** Returns the files, in the order in which they were added. */
  public List<Path> publish() throws IOException {
    ignorePrivateFiles();
    List<Path> published = new ArrayList<>();
    try {
      for (String name : names) {
        Path file = folder.resolve(name);
        Files.createDirectories(file.toAbsolutePath().getParent(), mode("rwx------"));
        published.add(Files.move(staging.path().resolve(name), file));
      }
      return published;
    } catch (IOException e) {
      for (Path file : published) {
        Files.deleteIfExists(file);
      }
      throw e;
    }
  }

  /** Adds to what the file holds. No name of ours has a character that git takes for a pattern. */
  private void ignorePrivateFiles() throws IOException {
    Path file = folder.resolve(IGNORE_FILE);
    String present = Files.exists(file) ? Files.readString(file, ISO_8859_1) : "";
    List<String> lines = new ArrayList<>(privateNames.stream().map(name -> "/" + name).toList());
    lines.removeAll(present.lines().toList());
    if (!lines.isEmpty()) {
      String start = present.isEmpty() || present.endsWith("\n") ? "" : "\n";
      Files.writeString(
          file,
          start + String.join("\n", lines) + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    }
  }

  private static FileAttribute<?> mode(String permissions) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions));
  }

  @Override
  public void close() {
    staging.close();
  }
}
