package dev.shardbench.reports.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.reports.SizedExperiment;
import dev.shardbench.reports.SizedExperiment.Costs;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Projects seeded costs of known forms from a twentieth of their size, and from a quarter. */
class ProjectionSimulationTest {
  private static final long LARGEST = 250_000;

  private static final int EXPERIMENTS = 60;

  enum Form {
    FLAT,
    STRAIGHT,
    LOGARITHMIC,
    BENT,
    MIXED;

    /** A cost of which a random share grows. A bend lies among the measured sizes. */
    DoubleUnaryOperator draw(Random random) {
      double fixed = 0.4 + 0.4 * random.nextDouble();
      double growing = Math.exp(-2.5 + 3.5 * random.nextDouble());
      double bend = LARGEST * Math.exp(-2.5 + 1.8 * random.nextDouble());
      boolean levelsOff = random.nextBoolean();
      return switch (this) {
        case FLAT -> documents -> fixed;
        case STRAIGHT -> documents -> fixed + growing * documents / LARGEST;
        case LOGARITHMIC -> documents -> fixed + growing * Math.log(documents) / Math.log(LARGEST);
        case BENT ->
            documents ->
                fixed
                    + growing
                        * (levelsOff
                            ? Math.min(1, documents / bend)
                            : Math.max(0, documents - bend) / LARGEST);
        case MIXED ->
            List.of(FLAT, STRAIGHT, LOGARITHMIC, BENT).get(random.nextInt(4)).draw(random);
      };
    }
  }

  @ParameterizedTest
  @CsvSource({
    "FLAT, 20, 0.05",
    "STRAIGHT, 20, 0.5",
    "LOGARITHMIC, 20, 0.4",
    "BENT, 20, 0.2",
    "MIXED, 20, 0.3",
    "FLAT, 4, 0.5",
    "STRAIGHT, 4, 0.75",
    "LOGARITHMIC, 4, 0.75"
  })
  void intervalsHoldTheTruthAndNoRecommendationContradictsIt(
      Form form, int reach, double leastDecided) {
    double full = reach * (double) LARGEST;
    Random random = new Random(List.of(Form.values()).indexOf(form));
    int projected = 0;
    int held = 0;
    int large = 0;
    int decided = 0;
    for (int i = 0; i < EXPERIMENTS; i++) {
      List<Costs> requests =
          Stream.generate(() -> new Costs(form.draw(random), form.draw(random))).limit(3).toList();
      double truth =
          requests.stream().mapToDouble(each -> each.changed().applyAsDouble(full)).sum()
              / requests.stream().mapToDouble(each -> each.old().applyAsDouble(full)).sum();
      Decision decision =
          SizedExperiment.of(LARGEST, reach * LARGEST, 0.015, i, requests)
              .judged()
              .decisions()
              .get(0);
      RatioInterval total = decision.candidates().get(0).total().interval();
      projected += total == null ? 0 : 1;
      held += total != null && total.holds(truth) ? 1 : 0;
      boolean isLarge = Math.abs(Math.log(truth)) >= Math.log(1.2);
      large += isLarge ? 1 : 0;
      decided += isLarge && decision.recommended().isPresent() ? 1 : 0;
      decision
          .recommended()
          .ifPresent(
              name ->
                  assertThat(name.equals("new") ? truth : 1 / truth)
                      .as("%s is recommended, at %s", name, total)
                      .isLessThan(1.05));
    }

    assertThat(projected).as("not refused").isGreaterThan(EXPERIMENTS / 3);
    assertThat((double) held / projected).as("held").isGreaterThanOrEqualTo(11.0 / 12);
    assertThat((double) decided / large).as("decided").isGreaterThanOrEqualTo(leastDecided);
  }
}
