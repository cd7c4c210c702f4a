package dev.shardbench.ci.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.Report;
import dev.shardbench.reports.run.RunFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A quick run of as many requests as a log may have shapes, in a JVM of its own. */
class ManyRequestsTest {
  private static final int REQUESTS = 1000;

  /** Runs them on fake drivers, and writes the outputs to the given folder. */
  public static void main(String[] arguments) throws IOException {
    try (FakeRun run = new FakeRun()) {
      run.quick = true;
      run.logsCalls = false;
      run.values = 2;
      run.ownParameters = true;
      run.a.millis = (request, value) -> 2;
      run.b.millis = (request, value) -> 3;
      String letters =
          IntStream.range(0, REQUESTS)
              .mapToObj(i -> Character.toString(0x4e00 + i))
              .collect(Collectors.joining());
      Report report = new Report(run.run(letters, run.a, run.b));
      Path folder = Path.of(arguments[0]);
      RunFile.write(report.judged().run(), folder.resolve(RunFile.NAME));
      report.write(folder);
      Files.writeString(folder.resolve("console"), report.console());
      Files.writeString(folder.resolve("seconds"), Long.toString(run.elapsed().toSeconds()));
    }
  }

  @Test
  void aThousandRequestsFitASmallHeapAndAFewMinutes(@TempDir Path folder)
      throws IOException, InterruptedException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Path log = folder.resolve("log");
    Process child =
        new ProcessBuilder(
                java,
                "-Xmx160m",
                "-XX:+UseSerialGC",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                getClass().getName(),
                folder.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(child.waitFor()).as(() -> contentOf(log.toFile(), UTF_8)).isZero();
    } finally {
      child.destroyForcibly();
    }

    assertThat(
            new ObjectMapper()
                .readTree(folder.resolve("summary.json").toFile())
                .path("comparisons"))
        .hasSize(REQUESTS);
    assertThat(Long.parseLong(Files.readString(folder.resolve("seconds"))))
        .as("on the fake clock")
        .isLessThan(120);
    for (String name : List.of(RunFile.NAME, "report.html")) {
      assertThat(Files.size(folder.resolve(name))).as(name).isLessThan(10_000_000);
    }
    assertThat(Files.readString(folder.resolve("summary.md"))).hasSizeLessThan(65_536);
  }
}
