package dev.shardbench.workloads.provision;

import static java.util.Objects.requireNonNull;

import dev.shardbench.datasets.read.DataFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Unpacks the one top folder of a program's archive as {@code destination}, and writes nothing
 * outside that.
 */
public record Unpacker(Path destination) {
  void zip(Path archive) throws IOException {
    try (ZipFile file = ZipFile.builder().setPath(archive).get()) {
      for (ZipArchiveEntry entry : Collections.list(file.getEntries())) {
        try (InputStream content = file.getInputStream(entry)) {
          write(place(entry.getName()), entry.isDirectory(), entry.getUnixMode(), content);
        }
      }
    }
  }

  /** Links are made last, so that no file is written through one. */
  public void tar(Path archive) throws IOException {
    Map<Path, String> links = new LinkedHashMap<>();
    try (TarArchiveInputStream tar = new TarArchiveInputStream(DataFiles.open(archive))) {
      for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
        Path path = place(entry.getName());
        if (entry.isSymbolicLink() || entry.isLink()) {
          Files.createDirectories(path.getParent());
          links.put(
              path, entry.isLink() ? place(entry.getLinkName()).toString() : entry.getLinkName());
        } else {
          write(path, entry.isDirectory(), entry.getMode(), tar);
        }
      }
    }
    for (Map.Entry<Path, String> link : links.entrySet()) {
      Path target = link.getKey().resolveSibling(link.getValue()).normalize();
      if (!target.startsWith(destination) || link.getKey().startsWith(target)) {
        throw outside(destination.relativize(link.getKey()).toString());
      }
      // Its folder is no link, and its text is our own, so it cannot lead out through another.
      Files.createSymbolicLink(
          link.getKey(), requireNonNull(link.getKey().getParent()).relativize(target));
    }
  }

  private Path place(String name) throws IOException {
    String relative = name.replaceFirst("^\\./", "");
    if (relative.startsWith("/") || List.of(relative.split("/", -1)).contains("..")) {
      throw outside(name);
    }
    return destination.resolve(relative.replaceFirst("^[^/]*/*", "")).normalize();
  }

  private static IOException outside(String name) {
    return new IOException(name + " leads outside its folder");
  }

  private static void write(Path path, boolean isFolder, int mode, InputStream content)
      throws IOException {
    Files.createDirectories(isFolder ? path : path.getParent());
    if (!isFolder) {
      Files.copy(content, path);
      path.toFile().setExecutable((mode & 0100) != 0);
    }
  }
}
