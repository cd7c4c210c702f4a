package dev.shardbench.reports.text;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static dev.shardbench.reports.ExperimentBuilder.variant;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static dev.shardbench.reports.MeasurementBuilder.timed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.reports.ExperimentBuilder;
import dev.shardbench.reports.MeasurementBuilder;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.JudgedRun;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordingTest {
  @ParameterizedTest
  @CsvSource({
    "5, new is 2.00× faster than old on search (1.99× to 2.02×)",
    "30, new is 3.00× slower than old on search (2.98× to 3.02×)",
    "10.2, new is equivalent to old on search (time +1.2% to +2.8%)"
  })
  void givesTheVerdictInASentence(double millis, String sentence) {
    assertThat(Wording.sentence(comparing(about("old", 10), about("new", millis)).comparison()))
        .isEqualTo(sentence);
  }

  @ParameterizedTest
  @CsvSource({
    "12, 12.0 ns",
    "990000, 990 µs",
    "999900, 1.00 ms",
    "1010000, 1.01 ms",
    "2e12, '2,000 s'"
  })
  void writesTimesToThreeDigits(double nanos, String text) {
    assertThat(Numbers.time(nanos)).isEqualTo(text);
  }

  @Test
  void theReasonNamesTheCountersThatDiffer() {
    MeasurementBuilder old =
        about("old", 10).counter("shards_searched", 5).counter("response_bytes", 900);
    Function<Double, String> reason =
        millis ->
            Reasons.of(
                comparing(
                        old,
                        about("new", millis)
                            .counter("shards_searched", 1)
                            .counter("response_bytes", 901))
                    .comparison());

    assertThat(reason.apply(5.0)).isEqualTo("searched 1 shard instead of 5");
    assertThat(reason.apply(20.0)).isEqualTo("although it searched 1 shard instead of 5");
  }

  @Test
  void theReasonNamesThePathAndWhatBlockedTheOther() {
    Comparison comparison =
        comparing(
                about("old", 1).path("city", "metadata", null),
                about("new", 9)
                    .path("city", "metadata", "deleted documents")
                    .path("city", "general", null))
            .comparison();

    assertThat(Reasons.of(comparison))
        .isEqualTo(
            "took the path general where the baseline took metadata (declined: deleted documents)");
  }

  @Test
  void theReasonLeavesOutPathsThatBothTook() {
    MeasurementBuilder old = about("old", 9).path("city", "dense", null);
    MeasurementBuilder both =
        about("new", 1).path("city", "dense", null).path("city", "slices", null);

    assertThat(Reasons.of(comparing(old, both).comparison()))
        .isEqualTo("took the path slices, which the baseline did not");
  }

  @Test
  void theReasonNamesAPathThatWasSwitchedOff() {
    Comparison comparison =
        comparing(about("old", 1).path("city", "metadata", null), about("new", 9)).comparison();

    assertThat(Reasons.of(comparison)).isEqualTo("did not take the path metadata");
  }

  @Test
  void twoNoisyRoundsGiveNoAbsurdNumbers() {
    assertThat(Wording.sentence(comparing(timed("old", 1, 9), timed("new", 9, 2)).comparison()))
        .isEqualTo("new cannot yet be told from old on search (a very wide interval)");
  }

  @Test
  void caveatsTellOfUncheckedAnswersTruncatedTermsAndNotes() {
    AnswerCheck unchecked = new AnswerCheck(AnswerCheck.Status.NOT_CHECKED, List.of(), List.of());
    Comparison comparison =
        comparing(
                about("old", 9).counter("terms_true_error", 12).note("did not settle"),
                about("new", 1).counter("terms_true_error", 0).answers("old", unchecked))
            .comparison();

    assertThat(Reasons.caveats(comparison))
        .containsExactly(
            "answers not checked",
            "terms are exact in new, off by up to 12 documents in old",
            "old: did not settle");
  }

  @Test
  void aHeadlineTellsWhatOnlyOneSidePays() {
    Comparison comparison =
        comparing(
                about("old", 9),
                about("new", 1).counter("column_cache_bytes", 12e6).phase("first_call", 8e7))
            .variants(variant("old", "a"), variant("new", null, "old"))
            .comparison();

    assertThat(Reasons.underHeadline(comparison))
        .isEqualTo(
            "1.00 ms against 9.00 ms; new keeps 12.0 MB of decoded columns, and its cold first"
                + " call took 80.0 ms; old pays for HTTP, where an empty call takes 310 µs");
  }

  @Test
  void aLongNoteThatRepeatsBecomesAFootnote() {
    String note = "joined by our coordinator, and not by a plugin of the server";
    ExperimentBuilder experiment = comparing(about("old", 2), about("new", 1).note(note));
    assertThat(ConsoleSummary.of(experiment.judged())).contains(note).doesNotContain("note 1");

    experiment.request("second", about("old", 2), about("new", 1).note(note));
    experiment.request("third", about("old", 2), about("new", 1).note(note));

    assertThat(ConsoleSummary.of(experiment.judged()))
        .containsOnlyOnce(note)
        .contains("see note 1", "Note 1: new: " + note);
  }

  @Test
  void headlinesKeepTheLossAmongManyWins() {
    ExperimentBuilder experiment = comparing(about("old", 10), about("new", 12));
    IntStream.rangeClosed(2, 9)
        .forEach(i -> experiment.request("win-" + i, about("old", i), about("new", 1)));
    JudgedRun run = experiment.request("noisy", timed("old", 1, 9), timed("new", 9, 1)).judged();

    assertThat(KeyFindings.headlines(run, run.experiments().get(0)))
        .extracting(Comparison::request)
        .containsExactly("win-9", "search");
  }

  @ParameterizedTest
  @CsvSource({
    "shards_searched, shards_searched",
    "_a_ *b* `c`, \\_a\\_ \\*b\\* \\`c\\`",
    "![x](http://a) | @b, !\\[x\\](http\\://a) \\| \\@b",
    "<b>&amp;, &lt;b&gt;&amp;amp;",
    "1. first, 1\\. first",
    "1.5 ms, 1.5 ms"
  })
  void markdownKeepsTextAsText(String text, String escaped) {
    assertThat(Escaping.markdown(text)).isEqualTo(escaped);
  }
}
