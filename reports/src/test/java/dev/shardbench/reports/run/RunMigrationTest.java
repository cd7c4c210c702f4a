package dev.shardbench.reports.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import dev.shardbench.reports.verdict.JudgedRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunMigrationTest {
  private static final Path STORED = Path.of("src/test/resources/0.1.0");
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  /** Beside each record lies the summary that its release gave. */
  @ParameterizedTest
  @CsvSource({
    "., TWO_STAGES, 2",
    "undecided, IMPORTED, 5",
    "strict, IMPORTED, 5",
    "saturated, FIXED_ROUNDS, 4",
    "restarts, FIXED_ROUNDS, 6"
  })
  void aRecordOfFormat1KeepsItsVerdictsAlsoOnceItIsSavedAgain(
      String name, Stopping.Rule rule, int rounds) throws IOException {
    Path stored = STORED.resolve(name);
    RunFile.write(RunFile.read(stored.resolve("run.json")), folder.resolve("run.json"));
    RunRecord run = RunFile.read(folder.resolve("run.json"));

    assertThat(run.experiments().get(0).stopping()).isEqualTo(new Stopping(rule, rounds, null));
    StoredSummary.assertSameVerdicts(run, stored.resolve("summary.json"));
  }

  @ParameterizedTest
  @CsvSource({
    "a, b, HTTP, true, RESTARTS, 3",
    "a, b, HTTP, false, NO_RESTART, 6",
    "a, a, HTTP, true, ONE_SERVER, 6",
    "a, , HTTP, true, NO_RESTART, 6",
    ", , HTTP, true, NO_RESTART, 6",
    ", , FORK, true, FORKS, 6"
  })
  void restartsAreTheSamplesOnlyBetweenTwoLaunchedServers(
      String baselineServer,
      String server,
      Timer timer,
      boolean restarted,
      Sampling sampling,
      int samples)
      throws IOException {
    JsonNode run = JSON.readTree(STORED.resolve("restarts/run.json").toFile());
    run.withObject("/experiments/0/variants/0").put("server", baselineServer);
    run.withObject("/experiments/0/variants/1").put("server", server);
    run.findParents("timer").forEach(each -> ((ObjectNode) each).put("timer", timer.name()));
    if (!restarted) {
      run.findParents("launch").forEach(each -> ((ObjectNode) each).put("launch", 1));
    }

    ComparisonOutcome outcome = JudgedRun.of(read(run)).comparisons().get(0).outcome();

    assertThat(outcome.sampling()).isEqualTo(sampling);
    assertThat(outcome.samples()).isEqualTo(samples);
  }

  @Test
  void everyValueOfARoundIsKept() throws IOException {
    assertThat(firstSample("run.json"))
        .isEqualTo(
            new Sample(1, 1, 70, Map.of("time", 788402.5714285715, "allocation", 53990.28571428572))
                .with(Sample.Outcome.SUPERSEDED));
    assertThat(firstSample("saturated/run.json"))
        .isEqualTo(
            new Sample(
                1,
                1,
                1,
                Sample.Outcome.MEASURED,
                45,
                Map.of(
                    "time",
                    425568756.62222224,
                    "p95",
                    793247743.0,
                    "service_time",
                    266495772.44444445,
                    "throughput",
                    49.0035706506203),
                List.of(),
                Saturation.SERVER,
                null,
                null));
  }

  @Test
  void aSecondStageWithNoRoundsIsNotJudgedByTheFirst() throws IOException {
    JsonNode run = JSON.readTree(STORED.resolve("run.json").toFile());
    run.findParents("rounds").forEach(each -> ((ObjectNode) each).putArray("rounds"));

    assertThat(JudgedRun.of(read(run)).comparisons().get(0).outcome().cause())
        .isEqualTo("engine has no timed calls");
  }

  @ParameterizedTest
  @CsvSource({"rounds", "meanNanos", "launch", "timer", "variants", "measurements"})
  void aDamagedRecordIsRefused(String missing) throws IOException {
    JsonNode run = JSON.readTree(STORED.resolve("run.json").toFile());
    ((ObjectNode) run.findParent(missing)).remove(missing);

    assertThatThrownBy(() -> read(run))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("experiments[0]");
  }

  private RunRecord read(JsonNode run) throws IOException {
    return RunFile.read(Files.writeString(folder.resolve("run.json"), run.toString()));
  }

  private static Sample firstSample(String file) throws IOException {
    RequestRun request = RunFile.read(STORED.resolve(file)).experiments().get(0).requests().get(0);
    return request.measurements().get(0).samples().get(0);
  }
}
