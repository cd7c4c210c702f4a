package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.workloads.provision.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Shardbench, or another program, as a process of its own, for tests that signal it or set its
 * environment.
 */
record Launched(Process process, Path output) implements AutoCloseable {
  static Launched start(Path folder, Map<String, String> environment, String... arguments)
      throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Scratch.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Shardbench.class.getName(),
                "--verbose"));
    command.addAll(List.of(arguments));
    return program(folder, environment, command);
  }

  static Launched program(Path folder, Map<String, String> environment, List<String> command)
      throws IOException {
    Path output = folder.resolve("log");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().putAll(environment);
    // An empty value unsets the variable.
    builder.environment().keySet().removeIf(name -> "".equals(environment.get(name)));
    return new Launched(builder.start(), output);
  }

  /** Waits for the program's end, and returns what it printed. */
  String endsWith(int status) throws IOException {
    assertThat(process.onExit().join().exitValue()).as(log()).isEqualTo(status);
    return log();
  }

  String log() throws IOException {
    return Files.readString(output);
  }

  void awaitLog(String text) throws IOException {
    while (process.isAlive() && !log().contains(text) && !Thread.currentThread().isInterrupted()) {
      LockSupport.parkNanos(50_000_000);
    }
    assertThat(log()).contains(text);
  }

  /** The JVM takes this as it does Ctrl-C. */
  void interrupt() throws InterruptedException {
    process.destroy();
    process.waitFor();
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
