package dev.shardbench.workloads.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.workloads.provision.Scratch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs a test's main class in a JVM with options of its own. */
final class ChildJvm {
  private ChildJvm() {}

  /** The lines that it printed. */
  static List<String> run(List<String> options, Class<?> main, String... arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(List.of(Scratch.JAVA, "-cp", System.getProperty("java.class.path")));
    command.addAll(options);
    command.add(main.getName());
    command.addAll(List.of(arguments));
    try (Scratch scratch = Scratch.create("child")) {
      Process child =
          scratch.start(new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT));
      List<String> lines =
          new String(child.getInputStream().readAllBytes(), UTF_8).lines().toList();
      assertThat(child.onExit().join().exitValue()).as("the status after %s", lines).isZero();
      return lines;
    }
  }
}
