package dev.shardbench.reports.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangePointsTest {
  private static final int HISTORIES = 1000;

  private final Random random = new Random(1);

  private List<ChangePoints.Change> find(int runs, IntToDoubleFunction level) {
    return ChangePoints.find(
        IntStream.range(0, runs)
            .mapToDouble(run -> level.applyAsDouble(run) + 0.03 * random.nextGaussian())
            .toArray(),
        new double[runs],
        0.05);
  }

  @Test
  void aStepOfTenPercentIsFoundWithinTwoRunsOfItsPlace() {
    long found =
        random
            .ints(HISTORIES, 1, 50)
            .filter(
                place ->
                    find(50, run -> run < place ? 0 : Math.log(1.1)).stream()
                        .anyMatch(
                            change -> !change.drift() && Math.abs(change.last() - place) <= 2))
            .count();

    assertThat(found).isGreaterThanOrEqualTo(HISTORIES * 9 / 10);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 5, 50})
  void underOneFlatHistoryInTwentyRaisesAChange(int runs) {
    assertThat(IntStream.range(0, HISTORIES).filter(any -> !find(runs, run -> 0).isEmpty()).count())
        .isLessThan(HISTORIES / 20);
  }

  @Test
  void aNoisyRunMovesNothingThatItsIntervalExplains() {
    assertThat(ChangePoints.find(new double[] {0, -0.19}, new double[] {0, 0}, 0.05)).hasSize(1);
    assertThat(ChangePoints.find(new double[] {0, -0.19}, new double[] {0.08, 0.08}, 0.05))
        .isEmpty();
    assertThat(
            ChangePoints.find(
                new double[] {0, 0.01, 0.9, 0, 0.01}, new double[] {0, 0, 0.6, 0, 0}, 0.05))
        .isEmpty();
  }

  @Test
  void aSlowRiseIsADrift() {
    assertThat(
            IntStream.range(0, 100)
                .filter(
                    any ->
                        find(50, run -> 0.004 * run).stream()
                            .anyMatch(
                                change -> change.drift() && change.after() - change.before() > 0.1))
                .count())
        .isGreaterThan(90);
  }

  @Test
  void aStepThatIsTakenBackIsTwoAndOneRunIsNone() {
    assertThat(find(30, run -> run / 10 == 1 ? 0.4 : 0))
        .extracting(ChangePoints.Change::last)
        .containsExactly(10, 20);
    assertThat(find(1, run -> 3)).isEmpty();
  }
}
