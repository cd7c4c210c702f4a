package dev.shardbench.reports.run;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static dev.shardbench.reports.MeasurementBuilder.timed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shardbench.reports.ExperimentBuilder;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunFileTest {
  private static final RunRecord RUN =
      ExperimentBuilder.run(
          true,
          comparing(
                  about("old", 10).calls(50).counter("b", 1).counter("a", 2).phase("first_call", 9),
                  timed("new")
                      .path("terms", "metadata", "deleted documents")
                      .note("naïve 😀")
                      .differs(new Difference("hits", "1", "2"))
                      .problem(Problem.Kind.REFUSED, "too large"))
              .at("documents", 1000)
              .endedBy(Failure.Kind.INTERRUPTED, "stopped")
              .expect(
                  new Expectation.Counter("search", "new", "a", null, 1.0),
                  new Expectation.TimeRatio("search", "new", "old", 0.5, null),
                  new Expectation.MayBeRefused("search", "new")),
          comparing(about("old", 1)));

  @TempDir Path folder;

  @Test
  void readsBackWhatItWrote() throws IOException {
    RunRecord read = RunFile.read(written());

    assertThat(read).isEqualTo(RUN);
    Measurement old = read.experiments().get(0).requests().get(0).measurements().get(0);
    assertThat(old.counters().keySet()).containsExactly("b", "a");
    assertThat(Histograms.decode(old.histogram()).getTotalCount()).isEqualTo(50);
    assertThat(folder.toFile().list()).containsExactly("run.json");
  }

  /** These samples were written by the release that they are named after, and never change. */
  @Test
  void readsWhatEachReleaseStored() throws IOException {
    Path stored = Path.of("src/test/resources/0.1.0");

    JudgedRun gate = JudgedRun.of(RunFile.read(stored.resolve("run.json")));

    assertThat(gate.status()).isEqualTo(Status.GATE_FAILED);
    assertThat(gate.comparisons().get(0).variant().measurement().samples())
        .extracting(each -> each.outcome() == Sample.Outcome.SUPERSEDED)
        .containsExactly(true, true, false, false, false, false);
    assertThat(CounterBaseline.read(stored.resolve("counters.json")).workloads().get(0).paths())
        .containsExactly("term_metadata for element");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "formatVersion" : 3 | "formatVersion" : 4, "more" : 1 | format version 4
          "formatVersion" : 3, | | not a run record
          "seed" : 7, | "seed" : 7, "sead" : 7, | unknown key sead
          "seed" : 7, | "seed" : 7, "seed" : 7, | Duplicate field
          "seed" : 7, | | seed is missing
          "title" : "trial" | "title" : null | experiments[0].title is missing
          "notes" : [ ] | "notes" : [ null ] | notes[0] is missing
          "cores" : 2 | "cores" : "two" | line 11: machine.cores has a value of the wrong kind
          "name" : "time" | "name" : "cpu" | the metrics must start with time
          "name" : "allocation" | "name" : "time" | name none twice
          "unit" : "BYTES" | "unit" : "INCHES" | metrics[1].unit has a value of the wrong kind
          "margin" : 0.05 | "margin" : -1 | the margin must be
          "histogram" : "HIST | "histogram" : "AAAA | a histogram is damaged
          """)
  void namesTheFaultInABrokenFile(String from, String to, String message) throws IOException {
    Path file = written();
    Files.writeString(file, Files.readString(file).replace(from, to == null ? "" : to));

    assertThatThrownBy(() -> RunFile.read(file))
        .hasMessageStartingWith("Cannot read " + file)
        .hasMessageContaining(message);
  }

  @Test
  void saysWhenAFileIsCutShortOrAbsent() throws IOException {
    Path file = written();
    Files.writeString(file, Files.readString(file).substring(0, 30));

    assertThatThrownBy(() -> RunFile.read(file)).hasMessageContaining("cut short");
    assertThatThrownBy(() -> RunFile.read(folder.resolve("no.json")))
        .hasMessageEndingWith("no such file or folder");
  }

  @Test
  void saysWhyItCannotWrite() throws IOException {
    Path file = written();

    assertThatThrownBy(() -> RunFile.write(RUN, file.resolve("run.json")))
        .hasMessageStartingWith("Cannot write")
        .hasMessageEndingWith("is not a folder");
  }

  private Path written() throws IOException {
    Path file = folder.resolve(RunFile.NAME);
    RunFile.write(RUN, file);
    return file;
  }

  @Test
  void samplesWithNoSamplingAreRefused() throws IOException {
    Path file = folder.resolve(RunFile.NAME);
    RunFile.write(comparing(about("old", 1), about("new", 1)).run(), file);
    Files.writeString(file, Files.readString(file).replace("\"old\" : \"ONE_SERVER\"", ""));
    assertThatThrownBy(() -> RunFile.read(file))
        .hasMessageContaining("experiments[0]: search on new has no sampling for old");
  }
}
