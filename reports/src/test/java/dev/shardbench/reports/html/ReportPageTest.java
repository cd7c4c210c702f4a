package dev.shardbench.reports.html;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static dev.shardbench.reports.ExperimentBuilder.variant;
import static dev.shardbench.reports.MeasurementBuilder.about;
import static dev.shardbench.reports.MeasurementBuilder.timed;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shardbench.reports.ExperimentBuilder;
import dev.shardbench.reports.MeasurementBuilder;
import dev.shardbench.reports.chart.Charts;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.Explanation;
import dev.shardbench.reports.run.Failure;
import dev.shardbench.reports.run.Problem;
import dev.shardbench.reports.run.RunRecord;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.StackProfile;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.verdict.JudgedRun;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportPageTest {
  private final ExperimentBuilder pruned =
      comparing(
          about("old", 10).counter("shards_searched", 5).calls(299),
          about("new", 5)
              .counter("shards_searched", 1)
              .counter("column_cache_bytes", 12e6)
              .phase("first_call", 8e7)
              .calls(300));

  @Test
  void leadsWithTheVerdictItsReasonAndWhoseTimesTheyAre() {
    Document page =
        page(
            comparing(
                    about("old", 10).counter("shards_searched", 5),
                    about("new", 5)
                        .counter("shards_searched", 1)
                        .sampling("old", Sampling.NO_RESTART))
                .variants(variant("old", "a"), variant("new", null, "old"))
                .run());

    assertThat(page.selectFirst(".finding").text())
        .contains("new is 2.00× faster than old on search", "searched 1 shard instead of 5")
        .contains("Shardbench engine against Elasticsearch 8.19.21")
        .contains("400 documents · 3 segments · caches: off");
    assertThat(page.select(".coverage").text()).contains("not between server starts");
    assertThat(page.select("#quick")).isEmpty();
  }

  @Test
  void showsCostsAndLayout() {
    assertThat(rows(page(pruned.run())))
        .contains(
            "Column cache bytes – 12.0 MB",
            "First call, cold – 80.0 ms",
            "An empty HTTP call 310 µs 310 µs",
            "flights in new 400 – 2 3 1.50× 2.50 MB");
  }

  @Test
  void showsAPercentileOnlyWithEnoughCalls() {
    assertThat(rows(page(pruned.run())))
        .contains("p50 1.50 ms 1.50 ms", "p99 – 2.97 ms")
        .noneMatch(row -> row.startsWith("p99.9"));
  }

  @Test
  void withoutFontsItKeepsTheTablesAndSaysWhatToInstall() {
    Document page = page(pruned.run());

    assertThat(page.select("img")).isEmpty();
    assertThat(page.select("#fonts").text()).contains("fontconfig");
    assertThat(page.select(".ratios .dot")).hasSize(1);
    assertThat(page.select("figure table")).hasSize(3);
  }

  @Test
  void warnsOfAQuickRun() {
    assertThat(page(ExperimentBuilder.run(true, pruned)).select("#quick").text())
        .contains("--quick");
  }

  @Test
  void anEarlyEndShowsItsRoundsAndNoRatio() {
    Document page = page(pruned.endedBy(Failure.Kind.REQUESTS, "node 1 died").run());

    assertThat(page.select(".fault").text()).contains("node 1 died");
    assertThat(rows(page)).contains("1 10.0 ms 5.05 ms");
    assertThat(page.select(".finding, .dot")).isEmpty();
  }

  @Test
  void aSweepChartsWhatVariesWithGrowthAndRefusals() {
    Document page = page(sweep());

    assertThat(page.select(".experiment > figure figcaption").stream().map(Element::ownText))
        .containsExactly("search: time per call", "search: response size");
    assertThat(rows(page))
        .contains("3 90.0 ms (9.00×) 3.00 ms (3.00×)", "20 refused 20.0 ms (20.0×)");
  }

  @Test
  void everyChartDrawsTheVariantAndHasATable() throws IOException {
    assumeTrue(Charts.canDraw(), "this machine has no fonts");
    Document page = Jsoup.parse(ReportPage.render(JudgedRun.of(sweep()), true));

    for (Element figure : page.select("figure")) {
      byte[] png = Base64.getDecoder().decode(figure.select("img").attr("src").split(",", 2)[1]);
      BufferedImage image = ImageIO.read(new ByteArrayInputStream(png));
      int[] pixels =
          image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
      assertThat(IntStream.of(pixels).distinct().toArray()).contains(0xFFE69F00);
      assertThat(png.length).isLessThan(30_000);
      assertThat(figure.select("tbody tr")).isNotEmpty();
    }
    assertThat(page.select("figure")).hasSize(6);
    assertThat(page.select("a").eachAttr("href"))
        .isNotEmpty()
        .allMatch(link -> page.select(link).size() == 1);
  }

  @ParameterizedTest
  @CsvSource({
    "UNTIL_SETTLED, 'until settled, for at most 10 minutes'",
    "FIXED_ROUNDS,  '6 rounds, fixed'",
    "TWO_STAGES, '6 rounds, then twice'",
    "UNTIMED, nothing was timed",
    "IMPORTED, JMH"
  })
  void showsTheStoppingRule(Stopping.Rule rule, String words) {
    assertThat(page(pruned.stopping(rule, 6).run()).select(".stopping").text()).contains(words);
  }

  private static RunRecord sweep() {
    return ExperimentBuilder.run(
        false,
        point(1, about("old", 10).counter("response_bytes", 1e3).counter("round_trips", 1)),
        point(3, about("old", 90).counter("response_bytes", 9e4).counter("round_trips", 1)),
        point(20, timed("old").problem(Problem.Kind.REFUSED, "too large")));
  }

  private static ExperimentBuilder point(int fanOut, MeasurementBuilder old) {
    return comparing(old, about("new", fanOut).counter("response_bytes", 500.0 * fanOut))
        .at("fan-out", fanOut)
        .expect(new Expectation.MayBeRefused("search", "old"));
  }

  private static Document page(RunRecord run) {
    return Jsoup.parse(ReportPage.render(JudgedRun.of(run), false));
  }

  private static List<String> rows(Document page) {
    return page.select("tr").eachText();
  }

  @Test
  void aFlameGraphColoursWhatGrewAndKeepsMethodsAsText() {
    String markup = "<img src=x>\"'.run";
    Function<Double, Explanation> sampled =
        nanos ->
            Explanation.NONE.with(
                new StackProfile(
                    100,
                    List.of(
                        new StackProfile.Frame(0, "Thread.run", nanos + 1e6),
                        new StackProfile.Frame(1, markup, nanos),
                        new StackProfile.Frame(1, "Same.work", 1e6)),
                    Map.of(markup, nanos, "Same.work", 1e6)));

    Document page =
        page(
            comparing(
                    about("old", 2).explained(sampled.apply(1e6)),
                    about("new", 4).explained(sampled.apply(3e6)))
                .run());

    assertThat(page.select("script, img")).isEmpty();
    assertThat(page.select(".flames .much-more").text()).isEqualTo(markup);
    assertThat(page.select(".flames .same").attr("style")).isEqualTo("left:75.00%;width:25.00%");
    assertThat(rows(page)).contains(markup + " 3.00 ms 1.00 ms +2.00 ms");
  }

  @Test
  void thePageOfFiveHundredRequestsIsUnderFiveMegabytes() {
    ExperimentBuilder log = ExperimentBuilder.experiment();
    String call =
        "POST /orders/_search\n"
            + "{\"query\": {\"term\": {\"tenant\": \"tenant-1\"}}}\n".repeat(15);
    IntStream.range(0, 500)
        .forEach(
            i ->
                log.request(
                        "shape-" + i,
                        about("old", 10).calls(500).counter("shards_searched", 5).realCalls(call),
                        about("new", 1 + i % 20)
                            .calls(500)
                            .counter("shards_searched", 1)
                            .realCalls(call + "?"))
                    .weight(i + 1));

    assertThat(ReportPage.render(log.judged(), Charts.canDraw()).getBytes(UTF_8).length)
        .isLessThan(5_000_000);
  }
}
