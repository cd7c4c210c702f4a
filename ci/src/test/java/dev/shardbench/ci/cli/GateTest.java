package dev.shardbench.ci.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.reports.OutputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drives the gates as a user does, on the engine. No outcome here depends on a close timing. */
class GateTest {

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Outcome gate(Object... arguments) {
    return Outcome.of(
        Stream.concat(
                Stream.of("gate", "--quick", "--out", folder.resolve("out")), Stream.of(arguments))
            .toArray());
  }

  private String git(String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "git",
                "-C",
                "repository",
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@example.com"));
    command.addAll(List.of(arguments));
    return Launched.program(folder, Map.of(), command).endsWith(0);
  }

  @Test
  void aSlowdownFailsAndTheReportIsStillWritten() throws IOException {
    String experiment =
        """
        data:
          people: {documents: [{name: one}]}
        sources:
          store: {kind: engine, data: [people], delay: 0ms}
        models:
          Person: {sync: store, dataPath: people}
        variants:
          engine: {target: engine, heap: 256m}
        requests:
          names: {select: {root: Person, selection: {name: true}}}
        """;
    Path base = write("base.yaml", experiment);
    Path candidate = write("e.yaml", experiment.replace("0ms", "100ms"));

    assertThat(gate(candidate, "--base", base).hasStatus(1).out())
        .contains("The gate failed", "in 6 rounds");

    JsonNode measured =
        Outcome.json(folder.resolve("out/run.json")).at("/experiments/0/requests/0/measurements/1");
    assertThat(measured.path("samples").findValuesAsText("round"))
        .containsExactly("1", "2", "3", "4", "5", "6");
    assertThat(Jsoup.parse(folder.resolve("out/report.html")).select("#gate").text())
        .contains("failed", "names on engine");
    Outcome.of("report", folder.resolve("out/run.json")).hasStatus(1);
  }

  @Test
  void aGitRevisionGivesTheOldFilesAndTheWorkTreeIsLeftAlone() throws IOException {
    Files.createDirectories(folder.resolve("repository/bench"));
    String body = "{\"size\": 0, \"query\": {\"term\": {\"n\": 1}}}";
    Path file =
        write(
            "repository/bench/e.yaml",
            """
        data: {rows: {file: untracked.ndjson}}
        variants: {engine: {target: engine, heap: 256m}}
        requests: {one: {index: rows, body: ../body.json}}
        """);
    write("repository/body.json", body);
    git("init", "-q");
    git("add", ".");
    git("commit", "-qm", "Base");
    write("repository/bench/untracked.ndjson", "{\"n\":1}\n{\"n\":2}\n{\"n\":2}\n");
    write("repository/body.json", body.replace("1", "2"));
    String before = git("status", "--porcelain", "--ignored");

    assertThat(gate(file, "--base", "HEAD").hasStatus(3).out())
        .contains("hits.total: baseline 1, variant 2");
    assertThat(folder.resolve("out/summary.md"))
        .content()
        .containsPattern("Git does not keep .*untracked.ndjson");

    assertThat(git("status", "--porcelain", "--ignored")).isEqualTo(before);
    assertThat(gate(file, "--base", "no-such-branch").hasStatus(2).err())
        .contains("neither a file nor a git revision", "git says: fatal:");
    assertThat(
            gate(write("repository/new.yaml", Samples.TERMS), "--base", "HEAD").hasStatus(2).err())
        .contains("new.yaml is not in the git revision HEAD");
  }

  @ParameterizedTest
  @CsvSource({"body.json, false", "mapping.json, false", "rows.ndjson, true"})
  void aFileThatTheRevisionLacksIsNotTakenFromTheWorkTree(String lacking, boolean keptByGit)
      throws IOException {
    Files.createDirectories(folder.resolve("repository"));
    Path file =
        write(
            "repository/e.yaml",
            """
    data: {rows: {file: rows.ndjson, mappings: mapping.json}}
    variants: {engine: {target: engine, heap: 256m}}
    requests: {all: {index: rows, body: body.json}}
    """);
    for (String name : List.of("body.json", "mapping.json", "rows.ndjson")) {
      write("repository/" + name, "{}");
    }
    git("init", "-q");
    git("add", ".", ":!" + lacking);
    git("commit", "-qm", "Base");
    if (keptByGit) {
      git("add", lacking);
    }
    assertThat(gate(file, "--base", "HEAD").hasStatus(2).err())
        .contains("e.yaml in HEAD, line ", lacking + " is not in the git revision HEAD");
  }

  @Test
  void aWorkloadOnOneSideOnlyFailsUntilItIsAccepted() throws IOException {
    Path base = write("base.yaml", Samples.TERMS);
    String renamed = Samples.TERMS.replace("elements:", "kinds:");
    String accepted = "accept: [{missing: true, reason: a better name}]";

    assertThat(gate(write("e.yaml", renamed), "--base", base).hasStatus(1).out())
        .containsSubsequence(
            "elements on engine",
            "only the base has it",
            "kinds on engine",
            "only the candidate has it");
    assertThat(folder.resolve("out/report.html")).exists();
    assertThat(gate(write("e.yaml", renamed + accepted), "--base", base).hasStatus(0).out())
        .contains("accepted because: a better name");
    gate(folder.resolve("e.yaml"), "--base", write("base.yaml", Samples.TERMS + accepted))
        .hasStatus(1);
  }

  @Test
  void anExactGateNamesTheLostPathAndUpdateAcceptsIt() throws IOException {
    Path file = write("e.yaml", Samples.TERMS);
    Path counters = folder.resolve("counters.json");
    assertThat(gate(file, "--counters", counters).hasStatus(2).err()).contains("--update");
    gate(file, "--counters", counters, "--update").hasStatus(0);
    String written = Files.readString(counters);
    gate(file, "--counters", counters).hasStatus(0);
    assertThat(gate(file, "--counters", counters, "--seed", 2).hasStatus(2).err())
        .contains("--seed 1");

    write("e.yaml", Samples.TERMS_THE_SLOW_WAY);

    assertThat(gate(file, "--counters", counters).hasStatus(1).out())
        .contains("lost the path term_metadata", "documents_visited went from 0 to 3,000");
    assertThat(folder.resolve("out/summary.md")).content().contains("term_metadata");

    write("e.yaml", Samples.TERMS.replace("field: element", "field: elephant"));

    gate(file, "--counters", counters, "--update").hasStatus(2);
    assertThat(counters).hasContent(written);
  }

  @ParameterizedTest
  @CsvSource({
    "routing, Name what to gate against",
    "routing --update, --update goes only with --counters",
    "routing --counters c.json --strict, --strict does not go with --counters",
    "routing --counters c.json --budget 1m, --budget does not go with --counters",
    "routing --base HEAD --budget 10, --budget takes a time from 1s",
    "routing --base HEAD --margin 0.1, --margin goes only with --jmh",
    "routing --base-home nowhere, not a build of Shardbench",
    "routing --base pom.xml, name one experiment",
    "routing --counters c.json --update --variant routd, No variant 'routd'",
    "routing --base HEAD --strict --allow-undecided, --allow-undecided does not go with --strict",
    "routing --base HEAD --accept a.yaml, --accept goes only with --jmh",
    "--jmh a.json b.json, --quick does not go with --jmh"
  })
  void optionsThatWouldDoNothingAreRefused(String words, String cause) {
    assertThat(gate((Object[]) words.split(" ", -1)).hasStatus(2).err()).contains(cause);
  }

  @Test
  void calibrationLoadsBothSidesForEachGate() throws IOException {
    Outcome outcome =
        Outcome.of(
                "calibrate",
                write("e.yaml", Samples.TERMS),
                "--quick",
                "--noisy",
                "--identical",
                1,
                "--planted",
                1,
                "--slowdowns",
                100,
                "--out",
                folder)
            .hasStatus(0);

    assertThat(outcome.err().lines())
        .filteredOn(line -> line.contains("Loading weather"))
        .hasSize(4);
    assertThat(outcome.err()).contains("Gate 2 of 2");
    assertThat(outcome.out()).contains("nothing", "+100%", "Undecided");
    assertThat(
            Outcome.json(folder.resolve("calibration.json"))
                .path("rates")
                .findValuesAsText("gates"))
        .containsExactly("1", "1");
    assertThat(OutputFiles.CALIBRATION.foreignIn(folder)).isEmpty();
    assertThat(
            ProcessHandle.current()
                .children()
                .flatMap(child -> child.info().arguments().stream())
                .flatMap(Stream::of))
        .noneMatch(word -> word.endsWith("Neighbour"));
  }
}
