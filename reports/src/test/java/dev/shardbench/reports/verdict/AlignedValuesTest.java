package dev.shardbench.reports.verdict;

import static dev.shardbench.reports.ExperimentBuilder.comparing;
import static dev.shardbench.reports.ExperimentBuilder.variant;
import static dev.shardbench.reports.MeasurementBuilder.timed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shardbench.reports.MeasurementBuilder;
import dev.shardbench.reports.run.AnswerCheck;
import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.run.Sampling;
import dev.shardbench.reports.run.Stopping;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A side has one time, and the times give every ratio. */
class AlignedValuesTest {
  private static final AnswerCheck EQUAL =
      new AnswerCheck(AnswerCheck.Status.EQUAL, List.of(), List.of());

  /** The machine's speed swings tenfold, and each variant leaves the rounds at another time. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void onABusyMachineTheTimesGiveTheRatios(int seed) {
    Random random = new Random(seed);
    double[] machine = random.doubles(60, 0, Math.log(10)).map(Math::exp).toArray();
    BiFunction<String, Integer, MeasurementBuilder> measured =
        (name, rounds) ->
            timed(
                name,
                Arrays.stream(machine, 0, rounds)
                    .map(speed -> speed * name.length() * Math.exp(0.2 * random.nextGaussian()))
                    .toArray());
    JudgedRun run =
        comparing(
                measured.apply("old", 60),
                measured.apply("newer", 8),
                measured
                    .apply("the newest", 30)
                    .answers("newer", EQUAL)
                    .sampling("newer", Sampling.ONE_SERVER))
            .variants(
                variant("old", "a"),
                variant("newer", "a", "old"),
                variant("the newest", "a", "old", "newer"))
            .stopping(Stopping.Rule.UNTIL_SETTLED, 0)
            .judged();

    assertThat(run.comparisons())
        .hasSize(3)
        .allSatisfy(
            each -> {
              RatioInterval interval = each.outcome().interval();
              assertThat(time(each.variant()) / time(each.baseline()))
                  .isCloseTo(interval.ratio(), within(1e-9));
              assertThat(interval.ratio()).isBetween(interval.low(), interval.high());
              assertThat(run.experiments().get(0).sides())
                  .contains(each.variant(), each.baseline());
            });
  }

  private static double time(ComparisonSide side) {
    return side.value(Metric.TIME).orElseThrow();
  }
}
