package dev.shardbench.workloads.worker;

import dev.shardbench.reports.run.PathNote;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The response to an untimed call, in a file, and what is known of how it was made. */
public record Reply(Path file, long nanos, Map<String, Long> counters, List<PathNote> paths) {
  /** Keeps a response on disk, so that only those being compared need be in memory. */
  public static Path save(byte[] response, Path folder) {
    try {
      return Files.write(Files.createTempFile(folder, "response", ".json"), response);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write a response to " + folder, e);
    }
  }

  public byte[] response() {
    try {
      return Files.readAllBytes(file);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + file, e);
    }
  }
}
