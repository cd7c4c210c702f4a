package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kills the processes of runs that it started. */
class KilledProcessTest {
  /** A call takes an hour, so this experiment never ends by itself. */
  private static final String ENDLESS =
      """
    data: {people: {documents: [{name: one}]}}
    sources: {store: {kind: engine, data: [people], delay: 1h}}
    models: {Person: {sync: store, dataPath: people}}
    variants: {engine: {target: engine, heap: 256m}}
    requests: {names: {select: {root: Person, selection: {name: true}}, timeout: 2h}}
    """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"run", "gate --counters c.json --update"})
  void aKilledRunKeepsItsFinishedExperimentsAndDoesNotPass(String command) throws IOException {
    Files.writeString(folder.resolve("first.yaml"), Samples.TERMS);
    Files.writeString(folder.resolve("second.yaml"), ENDLESS);
    Outcome.of(
            "report",
            "../reports/src/test/resources/0.1.0/undecided/run.json",
            "--out",
            folder.resolve("out"))
        .hasStatus(0);
    try (Launched run =
        Launched.start(
            folder,
            Map.of(),
            (command + " first.yaml second.yaml --quick --out out").split(" ", -1))) {
      run.awaitLog("Experiment 2 of 2");
      run.process().destroyForcibly().onExit().join();
    }
    assertThat(folder.resolve("out").toFile().list()).containsExactly("run.json");
    JsonNode experiments = Outcome.json(folder.resolve("out/run.json")).path("experiments");
    assertThat(experiments.at("/0/requests/0/name").asText()).isEqualTo("elements");
    assertThat(experiments.at("/1/failure/kind").asText()).isEqualTo("INTERRUPTED");
    Outcome.of("report", folder.resolve("out/run.json")).hasStatus(130);
  }

  @ParameterizedTest
  @CsvSource({"ForkedMain, the fork that timed it", "WorkerMain, the worker process failed: it"})
  @EnabledOnOs(OS.LINUX)
  void aKilledProcessIsNamedAsTheCause(String main, String subject) throws IOException {
    Files.writeString(
        folder.resolve("e.yaml"), main.equals("WorkerMain") ? ENDLESS : Samples.TERMS);
    try (Launched run = Launched.start(folder, Map.of(), "run", "e.yaml", "--rounds", "1000")) {
      run.awaitLog("Checking the answers");
      while (run.process().isAlive() && !Thread.currentThread().isInterrupted()) {
        run.process()
            .descendants()
            .filter(child -> arguments(child).contains(main))
            .forEach(ProcessHandle::destroyForcibly);
        LockSupport.parkNanos(50_000_000);
      }
      assertThat(run.endsWith(3))
          .contains(subject + " was killed by signal 9")
          .doesNotContain("a fault in Shardbench");
    }
  }

  /** The JDK cuts a process's arguments short, and a class path is long. */
  private static String arguments(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"));
    } catch (IOException ended) {
      return "";
    }
  }
}
