package dev.shardbench.reports.run;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a file atomically: a reader sees the old content or the new. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Its message names the file and the cause. */
  public static final class WriteException extends IOException {
    private static final long serialVersionUID = 1L;

    public WriteException(String place, IOException cause) {
      super("Cannot write " + place + ": " + AtomicFile.cause(cause), cause);
    }
  }

  /** Creates missing folders. A failure's message names the file and the cause. */
  public static void write(Path file, String text) throws IOException {
    Path partial = file.resolveSibling(file.getFileName() + "." + UUID.randomUUID() + ".partial");
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      try {
        Files.write(partial, text.getBytes(StandardCharsets.UTF_8));
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw new WriteException(file.toString(), e);
    }
  }

  /** The cause in words: most file system exceptions carry only a path as their message. */
  public static String cause(IOException e) {
    if (e instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (e instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (e instanceof FileAlreadyExistsException exists) {
      return exists.getFile() + " is not a folder";
    }
    if (e instanceof FileSystemException system && system.getReason() != null) {
      return system.getReason();
    }
    return String.valueOf(e.getMessage());
  }
}
