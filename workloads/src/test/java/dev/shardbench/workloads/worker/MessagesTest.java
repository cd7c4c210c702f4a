package dev.shardbench.workloads.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import dev.shardbench.reports.run.AtomicFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class MessagesTest {
  /** Every write to /dev/full fails as on a full disk. */
  private static IOException noSpace() {
    return catchIOException(() -> Files.writeString(Path.of("/dev/full"), "x"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskNamesItsFolder() {
    assertThat(Messages.of(new UncheckedIOException(noSpace())))
        .startsWith(
            "No space left on device. The temporary folder is full: "
                + System.getProperty("java.io.tmpdir"));
    assertThat(Messages.of(new AtomicFile.WriteException("out/run.json", noSpace())))
        .isEqualTo("Cannot write out/run.json: No space left on device");
  }

  @Test
  void aFileSystemErrorHasItsCauseAndNotOnlyItsPath() {
    assertThat(
            Messages.of(
                new UncheckedIOException(
                    "Cannot make a temporary folder", new NoSuchFileException("nowhere"))))
        .isEqualTo("Cannot make a temporary folder: nowhere: no such file or folder");
  }
}
