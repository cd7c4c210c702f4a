package dev.shardbench.reports.verdict;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shardbench.reports.ExperimentBuilder;
import dev.shardbench.reports.MeasurementBuilder;
import dev.shardbench.reports.html.ReportPage;
import dev.shardbench.reports.run.Expectation;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.text.ConsoleSummary;
import dev.shardbench.reports.text.JsonSummary;
import dev.shardbench.reports.text.MarkdownSummary;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PercentileTest {
  private static final double MILLISECOND = 1e6;

  /** Rounds of calls that take so many milliseconds, by the number of the round. */
  private static MeasurementBuilder side(
      String name, int rounds, int calls, IntToDoubleFunction millis) {
    return MeasurementBuilder.ofCalls(
        name,
        IntStream.range(0, rounds)
            .mapToObj(
                round ->
                    DoubleStream.generate(() -> millis.applyAsDouble(round) * MILLISECOND)
                        .limit(calls)
                        .toArray())
            .toList());
  }

  private static ExperimentBuilder experiment(MeasurementBuilder... sides) {
    return comparing(sides).metrics(Metric.TIME, Metric.P95, Metric.P99);
  }

  /** Log-normal, with a factor that stays for a round, and now and then a stall in one. */
  private static IntToDoubleFunction latencies(Random random, double scale) {
    double[] factors =
        random.doubles(10).map(any -> Math.exp(0.05 * random.nextGaussian())).toArray();
    double[] stalled = random.doubles(10).map(chance -> chance < 0.1 ? 0.06 : 0).toArray();
    return round ->
        scale
            * (random.nextDouble() < stalled[round]
                ? 100 * random.nextDouble() + 1
                : factors[round] * Math.exp(0.5 * random.nextGaussian()));
  }

  @ParameterizedTest
  @CsvSource({"p95, 10, 200", "p99, 10, 200", "p95, 3, 20"})
  void theIntervalOfARatioHoldsTheTruth(String metric, int rounds, int calls) {
    Random random = new Random(1);
    int held = 0;
    for (int run = 0; run < 200; run++) {
      JudgedExperiment judged =
          comparing(
                  side("old", rounds, calls, latencies(random, 1)),
                  side("new", rounds, calls, latencies(random, 1.3)))
              .metrics(
                  Metric.TIME.withUse(Metric.Use.SHOWN),
                  Metric.percentile(metric).withUse(Metric.Use.GATED))
              .judged()
              .experiments()
              .get(0);
      RatioInterval interval = judged.comparisons().get(0).outcome().interval();
      held += interval.low() <= 1.3 && 1.3 <= interval.high() ? 1 : 0;
    }

    assertThat(held).isGreaterThanOrEqualTo(184);
  }

  @Test
  void aPercentileHasOneValueEverywhere() throws IOException {
    // One round in ten is slow, so a mean of the rounds' own percentiles would be far below that of
    // all calls.
    Random random = new Random(1);
    JudgedRun run =
        experiment(
                side("old", 10, 200, round -> 1 + random.nextDouble()),
                side("new", 10, 200, round -> round == 3 ? 186 : 1))
            .judged();
    JsonNode summary = new ObjectMapper().readTree(JsonSummary.of(run));

    for (JsonNode comparison :
        List.of(summary.at("/comparisons/1"), summary.at("/comparisons/2"))) {
      double value = summary.at("/measurements/1/" + comparison.path("metric").asText()).asDouble();
      assertThat(comparison.path("variant_value").asDouble())
          .isEqualTo(value)
          .isCloseTo(186e6, within(0.2e6));
      assertThat(comparison.path("ratio").asDouble())
          .isCloseTo(value / comparison.path("baseline_value").asDouble(), within(1e-6));
    }
    assertThat(Jsoup.parse(ReportPage.render(run, false)).select("tr").eachText())
        .filteredOn(row -> row.matches("p9[59] .*"))
        .hasSize(4)
        .allMatch(row -> row.endsWith(" 186 ms"));
  }

  @ParameterizedTest
  @CsvSource({"99, 0", "100, 1"})
  void p99NeedsAThousandCallsAndWidensNoOtherInterval(int calls, int verdicts) {
    Random random = new Random(1);
    JudgedRun run =
        experiment(
                side("old", 10, calls, round -> 1 + random.nextDouble()),
                side("new", 10, calls, round -> 3 + random.nextDouble()))
            .judged();

    assertThat(run.experiments().get(0).secondary())
        .hasSize(verdicts)
        .allMatch(each -> each.verdict() == Verdict.SLOWER);
    assertThat(run.comparisons())
        .hasSize(2)
        .allMatch(each -> each.outcome().settings().confidence() == 0.975);
    assertThat(ConsoleSummary.of(run).contains("× higher")).isEqualTo(verdicts == 1);
  }

  @ParameterizedTest
  @CsvSource({
    "p99, 100, 30, HELD, 0",
    "p99, 100, 15, FAILED, 1",
    "p99, 100, 19.9, UNDECIDED, 4",
    "p99, 20, 30, UNDECIDED, 4",
    "p99, 20, 15, FAILED, 1",
    "p50, 20, 17, HELD, 0",
    "time, 20, 17, HELD, 0",
    "time, 20, 13, FAILED, 1",
    "cpu, 20, 17, FAILED, 1"
  })
  void aLimitIsJudgedByItsIntervalAndNeedsEnoughCalls(
      String name, int calls, double millis, CheckedExpectation.Result result, int status) {
    Random random = new Random(1);
    Metric metric =
        Map.of("time", Metric.TIME, "cpu", Metric.CPU).getOrDefault(name, Metric.percentile(name));
    JudgedRun run =
        experiment(side("old", 10, calls, round -> 10 + 10 * random.nextDouble()))
            .expect(new Expectation.Limit("search", "old", metric, null, millis * MILLISECOND))
            .judged();

    assertThat(run.expectations().get(0).result()).isEqualTo(result);
    assertThat(run.status().code()).isEqualTo(status);
  }

  @Test
  void oneVariantAloneShowsItsRateAndPercentiles() {
    JudgedRun run = experiment(side("old", 10, 100, round -> round == 0 ? 11 : 1)).judged();

    assertThat(ConsoleSummary.of(run))
        .containsPattern("search +old +1,000 +500/s +2.00 ms +1.00 ms +11.0 ms +11.0 ms");
    assertThat(MarkdownSummary.of(run))
        .contains("| search | old | 1,000 | 500/s | 2.00 ms | 1.00 ms | 11.0 ms | 11.0 ms |");
  }
}
