package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchIOException;

import dev.shardbench.reports.OutputFiles;
import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.run.RunRecord;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class OutputFolderTest {
  private static final Path SATURATED =
      Path.of("../reports/src/test/resources/0.1.0/saturated/run.json");
  private static final Path UNDECIDED =
      Path.of("../reports/src/test/resources/0.1.0/undecided/run.json");

  @TempDir Path folder;

  private static Console silentConsole() {
    Console console = new Console();
    new CommandLine(new Shardbench(new PrintWriter(new StringWriter())))
        .addSubcommand("silent", console)
        .setOut(new PrintWriter(new StringWriter()))
        .setErr(new PrintWriter(new StringWriter()));
    return console;
  }

  @ParameterizedTest
  @CsvSource({
    "run routing, summary.md",
    "run routing, run.json",
    "run routing, histograms/1.1-a-b-c-latency.hlog",
    "gate routing --base HEAD, junit.xml",
    "gate routing --counters c.json --update, report.html",
    "gate --jmh a.json b.json, summary.json",
    "calibrate, calibration.md",
    "skew a.csv --by a --shards 2, skew.json",
    "report src, history.html",
    "report RECORD, summary.md"
  })
  void aFileThatNoRunWroteIsRefusedBeforeAnyWork(String command, String name) throws IOException {
    Path own = folder.resolve(name);
    Files.createDirectories(own.getParent());
    Files.writeString(own, "mine");
    Outcome outcome =
        Outcome.of(
            Stream.concat(
                    Stream.of(command.replace("RECORD", UNDECIDED.toString()).split(" ", -1)),
                    Stream.of("--out", folder))
                .toArray());
    assertThat(outcome.hasStatus(2).err()).startsWith("Shardbench did not write " + own);
    assertThat(own).hasContent("mine");
  }

  @Test
  void anEarlierRunsFilesAreReplacedOrClearedAndOthersStay() throws IOException {
    Files.writeString(folder.resolve("notes.md"), "mine");
    Outcome.of("report", SATURATED, "--out", folder).hasStatus(1);
    assertThat(folder.resolve("histograms")).isNotEmptyDirectory();
    Outcome.of("report", UNDECIDED, "--out", folder).hasStatus(0);
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder(
            "notes.md", "run.json", "report.html", "summary.md", "summary.json", "junit.xml");
  }

  @Test
  void everyCommandKnowsItsOwnFiles() throws IOException {
    Path data = Files.writeString(folder.resolve("a.csv"), "a\n1\n");
    Outcome.of("report", UNDECIDED, "--out", folder).hasStatus(0);
    for (int time = 0; time < 2; time++) {
      Outcome.of("skew", data, "--by", "a", "--shards", 2, "--out", folder).hasStatus(0);
      Outcome.of("report", folder).hasStatus(0);
    }
  }

  @Test
  void runsThatStartInTheSameSecondGetFoldersOfTheirOwn() throws IOException {
    List<OutputFolder> runs = new ArrayList<>();
    while (runs.size() < 3) {
      runs.add(OutputFolder.unique(folder.resolve("all/now"), silentConsole()));
    }
    for (OutputFolder run : runs) {
      run.save(RunFile.read(UNDECIDED));
    }
    assertThat(folder.resolve("all").toFile().list())
        .containsExactlyInAnyOrder("now", "now-2", "now-3");
  }

  @Test
  void roundsAreRescuedWhenTheRecordCannotBeWritten() throws IOException {
    OutputFolder out = OutputFolder.named(folder, silentConsole(), OutputFiles.RECORD);
    Files.createDirectories(folder.resolve("run.json/in-the-way"));
    RunRecord run = RunFile.read(UNDECIDED);
    String message = catchIOException(() -> out.save(run)).getMessage();
    Path rescued = Path.of(message.substring(message.indexOf("shardbench report ") + 18));
    assertThat(RunFile.read(rescued)).isEqualTo(run);
    Files.delete(rescued);
    Files.delete(rescued.getParent());
  }
}
