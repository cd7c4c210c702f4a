package dev.shardbench.reports;

import static dev.shardbench.reports.ExperimentBuilder.experiment;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.GateTerms;
import dev.shardbench.reports.run.RunFile;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Work;
import dev.shardbench.reports.run.WorkloadRun;
import dev.shardbench.reports.text.DecisionWording;
import dev.shardbench.reports.verdict.JudgedRun;
import dev.shardbench.reports.verdict.Status;
import dev.shardbench.reports.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the share of empty answers does to decisions and gates, and where it is shown. */
class EmptyAnswersTest {
  private static final GateTerms GATE =
      new GateTerms.Timed("main", false, List.of(), List.of(), List.of(), List.of());

  /** The baseline takes 10 ms. */
  private static ExperimentBuilder add(
      ExperimentBuilder experiment, String name, double millis, double empty, Double inLog) {
    return experiment
        .request(name, about("old", 10).empty(empty), about("new", millis).empty(empty))
        .logged(inLog, false);
  }

  private static String sentence(JudgedRun judged) {
    return DecisionWording.sentence(judged, judged.decisions().get(0));
  }

  @ParameterizedTest
  @CsvSource({
    "1, 0, false",
    "1, , false",
    "1, 0.99, false",
    "0.99, 0.05, false",
    "0.99, , false",
    "0.7, 0, false",
    "0.5, 0, true",
    "0.7, , true",
    "0.99, 0.98, true",
    "1, 1, true",
    "0, 0.5, true"
  })
  void aRequestIsEvidenceIfItFindsAboutAsMuchAsInItsLog(
      double empty, Double inLog, boolean evidence) {
    RunRecord run = add(experiment(), "search", 2, empty, inLog).run();
    JudgedRun judged = JudgedRun.of(run);

    assertThat(judged.comparisons().get(0).outcome().interval()).isNotNull();
    assertThat(judged.comparisons().get(0).answers().status())
        .isEqualTo(evidence ? AnswerCheck.Status.EQUAL : AnswerCheck.Status.NOT_CHECKED);
    assertThat(judged.decisions().get(0).recommended().isPresent()).isEqualTo(evidence);
    assertThat(judged.status()).isEqualTo(Status.PASSED);
    Status gated = evidence ? Status.PASSED : Status.UNDECIDED;
    assertThat(JudgedRun.of(run.heldTo(GATE)).status()).isEqualTo(gated);
    assertThat(JudgedRun.of(run.heldTo(new GateTerms.Exact("file", Work.of(run)))).status())
        .isEqualTo(gated);
  }

  @ParameterizedTest
  @CsvSource({"1", "100"})
  void anEmptyRequestMovesNoTotalEitherWay(double millis) {
    ExperimentBuilder experiment = add(experiment(), "empty", millis, 1, 0.0).weight(4);
    add(experiment, "found", 10, 0, 0.0).weight(3);
    JudgedRun judged = add(experiment, "also-found", 10, 0, 0.0).weight(3).judged();

    assertThat(sentence(judged))
        .contains(
            "it makes no difference",
            "over 2 requests",
            "40% of the checked calls found nothing, against 0% in the log",
            "empty, with 40% of the traffic, finds too little and is not checked");
    assertThat(judged.experiments().get(0).overall().get(0).outcome().verdict())
        .isEqualTo(Verdict.EQUIVALENT);
  }

  @ParameterizedTest
  @CsvSource({"1, new", "9,"})
  void theRestDecidesOnlyIfItIsHalfOfTheTraffic(double weight, String recommended) {
    ExperimentBuilder experiment = add(experiment(), "empty", 10, 1, null).weight(weight);
    JudgedRun judged = add(experiment, "found", 5, 0, 0.2).weight(1).judged();

    assertThat(judged.decisions().get(0).recommended()).isEqualTo(Optional.ofNullable(recommended));
    assertThat(sentence(judged))
        .contains("(where the log has hit counts 0%, against 20% in the log)");
  }

  @Test
  void aMixWithAnEmptyRequestIsDecidedByTheOthers() {
    ExperimentBuilder experiment =
        experiment()
            .under(new WorkloadRun.ClosedLoop(2), Map.of("empty", 1.0, "found", 3.0))
            .request("mix", about("old", 10), about("new", 7.75));
    JudgedRun judged = add(add(experiment, "empty", 1, 1, 0.0), "found", 10, 0, 0.0).judged();

    assertThat(judged.decisions().get(0).recommended()).isEmpty();
    assertThat(sentence(judged)).contains("it makes no difference", "25% of the checked calls");
  }

  @Test
  void aRequestThatMayBeEmptyDecidesAndTheDecisionSaysWhatItRestsOn() {
    JudgedRun judged = add(experiment(), "search", 2, 1, 0.0).logged(0.0, true).judged();

    assertThat(judged.decisions().get(0).recommended()).contains("new");
    assertThat(sentence(judged))
        .contains("this rests on empty answers alone", "100% of the checked calls found nothing");
    assertThat(sentence(add(experiment(), "search", 2, 0.3, 0.3).judged()))
        .contains("choose new")
        .doesNotContain("rests on");
  }

  @Test
  void mayDifferPassesNoGateOnEmptyAnswersAndAnExpectedRatioIsUndecided() {
    AnswerCheck excused =
        new AnswerCheck(AnswerCheck.Status.NOT_CHECKED, List.of(), List.of(), null, true);
    ExperimentBuilder experiment =
        ExperimentBuilder.comparing(
                about("old", 10).empty(1), about("new", 5).empty(1).answers("old", excused))
            .logged(null, false);

    assertThat(JudgedRun.of(experiment.run().heldTo(GATE)).gate().get(0).differences())
        .singleElement()
        .asString()
        .startsWith("too many answers are empty");
    assertThat(
            experiment
                .expect(new Expectation.TimeRatio("search", "new", null, null, 1.0))
                .judged()
                .status())
        .isEqualTo(Status.UNDECIDED);
  }

  @ParameterizedTest
  @CsvSource({"run", "timed gate", "exact gate"})
  void everyOutputHasTheShareAndTheLogs(String kind, @TempDir Path folder) throws IOException {
    RunRecord run = add(experiment(), "search", 2, 0.99, 0.05).run();
    GateTerms terms = kind.equals("timed gate") ? GATE : new GateTerms.Exact("file", Work.of(run));
    RunFile.write(kind.equals("run") ? run : run.heldTo(terms), folder.resolve("run.json"));
    Report report = Report.of(RunFile.read(folder.resolve("run.json")));
    report.write(folder);

    String shares = "99% of the checked calls found nothing, against 5% in the log";
    assertThat(report.console()).contains(shares).doesNotContain("choose");
    for (String name : List.of("report.html", "summary.md", "summary.json", "junit.xml")) {
      assertThat(Files.readString(folder.resolve(name))).as(name).contains(shares);
    }
    JsonNode summary = new ObjectMapper().readTree(folder.resolve("summary.json").toFile());
    JsonNode entry = summary.at(kind.equals("exact gate") ? "/decisions/0" : "/comparisons/0");
    assertThat(entry.path("empty_share").asDouble()).isEqualTo(0.99);
    assertThat(entry.path("empty_in_log").asDouble()).isEqualTo(0.05);
  }
}
