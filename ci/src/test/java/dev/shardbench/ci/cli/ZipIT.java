package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses the zip as someone would who has nothing else. */
class ZipIT {
  private static final String VERSION = System.getProperty("shardbench.version");

  @TempDir static Path folder;
  private static Path home;

  @BeforeAll
  static void unpack() throws IOException {
    Path place = Files.createDirectory(folder.resolve("my tools"));
    Path zip = Path.of("target", "shardbench-" + VERSION + ".zip").toAbsolutePath();
    Launched.program(place, Map.of(), List.of("unzip", "-q", zip.toString())).endsWith(0);
    home = place.resolve("shardbench-" + VERSION);
    Files.createSymbolicLink(folder.resolve("shardbench"), home.resolve("bin/shardbench"));
  }

  private static String shell(int status, String script) throws IOException {
    return Launched.program(
            folder,
            Map.of("PATH", folder + ":" + System.getenv("PATH")),
            List.of("bash", "-c", script))
        .endsWith(status);
  }

  @Test
  void itExplainsItself() throws IOException {
    assertThat(shell(0, "shardbench --version")).isEqualToIgnoringNewLines("Shardbench " + VERSION);
    assertThat(shell(0, "shardbench --help")).contains("gate", "calibrate", "Exit status");
  }

  @Test
  void theShellCompletesOptions() throws IOException {
    String script =
        """
        source <(shardbench completion)
        COMP_WORDS=(shardbench gate --base-h) COMP_CWORD=2 COMP_LINE='shardbench gate --base-h'
        _complete_shardbench 2>/dev/null
        echo "${COMPREPLY[@]}"
        """;
    assertThat(shell(0, script).strip()).isEqualTo("--base-home");
  }

  @Test
  void anotherBuildRunsTheBase() throws IOException {
    Files.writeString(
        folder.resolve("e.yaml"),
        Samples.TERMS + "accept: [{up_to: 1000000, reason: not the point}]");

    shell(
        0,
        "cp -rl 'my tools'/shardbench-* 'other build' && shardbench gate e.yaml --quick --base-home 'other build' --out out");
    assertThat(
            Outcome.json(folder.resolve("out/run.json"))
                .at("/experiments/0/variants/0/conditions/build")
                .asText())
        .isEqualTo("other build");

    shell(0, "rm 'other build'/lib/lucene-core-*");

    assertThat(shell(2, "shardbench gate e.yaml --quick --base-home 'other build' --out out"))
        .contains("org/apache/lucene");
  }

  @Test
  void theManualsProgramRunsOnTheEngineAlone() throws IOException {
    Files.writeString(
        folder.resolve("Example.java"), Manual.blocks("reference/engine.md", "java").get(0));
    String script =
        """
        jars=$(ls my*/*/lib/{shardbench-engine,lucene-core,jackson-*2.}*.jar | tr '\\n' :)
        java -cp "$jars" Example.java
        """;
    assertThat(shell(0, script)).contains("\"revenue\":{\"value\":9.5}");
  }
}
