package dev.shardbench.datasets;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CutAndGroupedTest {
  @TempDir Path folder;

  private Dataset read(String name, byte[] content) throws IOException {
    Path file = Files.write(folder.resolve(name), content);
    return Dataset.prepare(new DataSpec(new Origin.File(file), null), 1, folder);
  }

  @Test
  void severalDotsAreGroupsUnlessTheyMayBeAnAddress() throws IOException {
    assertThat(
            Fixtures.sources(
                read("a.csv", "people,area\n83.166.711,1.200\n512,7\n".getBytes(UTF_8))))
        .containsExactly(
            Fixtures.json("{people:83166711,area:1200}"), Fixtures.json("{people:512,area:7}"));
    assertThatThrownBy(
            () -> read("b.csv", "people,host\n83.166.711,100.200.100.200\n".getBytes(UTF_8)))
        .hasMessageContaining("'100.200.100.200' in the column 'host' is ambiguous");
  }

  @ParameterizedTest
  @ValueSource(ints = {515, 1024, 1124, 2048})
  void anArchiveIsRefusedWhereverItIsCut(int length) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
      for (String name : List.of("a.json", "b.json")) {
        TarArchiveEntry entry = new TarArchiveEntry(name);
        entry.setSize(7);
        tar.putArchiveEntry(entry);
        tar.write("{\"k\":1}".getBytes(UTF_8));
        tar.closeArchiveEntry();
      }
    }

    assertThat(read("whole.tar", bytes.toByteArray()).documents()).isEqualTo(2);
    assertThatThrownBy(() -> read("cut.tar", Arrays.copyOf(bytes.toByteArray(), length)))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("cut.tar: cannot be read");
  }
}
