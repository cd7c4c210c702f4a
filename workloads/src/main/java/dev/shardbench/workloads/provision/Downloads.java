package dev.shardbench.workloads.provision;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;

/** Where downloads are kept, and how they are saved. */
public final class Downloads {
  public static final String CACHE = "SHARDBENCH_CACHE";

  private static final long REPORT_EVERY_NANOS = Duration.ofSeconds(5).toNanos();

  private Downloads() {}

  public static Path cache(Map<String, String> environment) {
    String own = environment.getOrDefault(CACHE, "");
    if (!own.isBlank()) {
      return Path.of(own).toAbsolutePath().normalize();
    }
    String shared = environment.getOrDefault("XDG_CACHE_HOME", "");
    Path parent =
        shared.isBlank() ? Path.of(System.getProperty("user.home"), ".cache") : Path.of(shared);
    return parent.resolve("shardbench").toAbsolutePath().normalize();
  }

  /**
   * Copies the rest of a file, of which so many bytes are saved, and says every few seconds how far
   * it is.
   *
   * @param left how many bytes are to come, or -1
   */
  public static void save(
      InputStream in, OutputStream out, long saved, long left, Consumer<String> progress)
      throws IOException {
    String size = left < 0 ? "" : " of " + (saved + left) / 1_000_000;
    byte[] buffer = new byte[1 << 16];
    long bytes = saved;
    long reportedAt = System.nanoTime() - REPORT_EVERY_NANOS;
    for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
      if (System.nanoTime() - reportedAt >= REPORT_EVERY_NANOS) {
        reportedAt = System.nanoTime();
        progress.accept(bytes / 1_000_000 + size + " MB");
      }
      out.write(buffer, 0, length);
      bytes += length;
    }
  }
}
