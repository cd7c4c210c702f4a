package dev.shardbench.workloads.measure.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shardbench.reports.run.Saturation;
import dev.shardbench.reports.statistics.RatioEstimate;
import dev.shardbench.reports.statistics.RatioInterval;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The servers here are functions, so no time passes. */
class RateSearchTest {
  private record Block(double rate, boolean whole) {}

  private final List<Block> blocks = new ArrayList<>();
  private final Random random = new Random(1);

  private RateSearch.Blocks recorded(RateSearch.Blocks server) {
    return (rate, whole) -> {
      blocks.add(new Block(rate, whole));
      return server.offer(rate, whole);
    };
  }

  private Block last() {
    return blocks.get(blocks.size() - 1);
  }

  @ParameterizedTest
  @ValueSource(doubles = {2, 50, 40_000})
  void itConfirmsARateWithinOneStepOfTheLimitInAFewBlocks(double capacity) {
    RateSearch.Blocks server =
        recorded((rate, whole) -> rate <= capacity ? Saturation.NONE : Saturation.SERVER);
    RateSearch search = new RateSearch(100, 1);
    search.locate(server);

    for (int round = 0; round < 20; round++) {
      blocks.clear();
      assertThat(search.round(random.nextDouble(), server)).isEqualTo(Saturation.NONE);
      assertThat(last().whole()).isTrue();
      assertThat(last().rate()).isBetween(capacity / 1.06, capacity);
      assertThat(blocks).hasSizeLessThanOrEqualTo(5);
    }
  }

  @Test
  void aRateThatOnlyAShortBlockBearsIsNotConfirmed() {
    new RateSearch(100, 1)
        .round(
            0,
            recorded(
                (rate, whole) -> rate <= (whole ? 50 : 70) ? Saturation.NONE : Saturation.SERVER));

    assertThat(last().rate()).isBetween(40.0, 50.0);
  }

  @Test
  void aLimitThatNoRateKeepsGivesNoRate() {
    assertThat(new RateSearch(100, 1).round(0.5, recorded((rate, whole) -> Saturation.SERVER)))
        .isEqualTo(Saturation.SERVER);
    assertThat(blocks).hasSizeLessThan(12).allMatch(block -> block.rate() >= 1);
  }

  @Test
  void theDriverIsBlamedOnlyIfItFailsTheNextRateTwice() {
    assertThat(
            new RateSearch(100, 1)
                .round(0, (rate, whole) -> rate <= 50 ? Saturation.NONE : Saturation.DRIVER))
        .isEqualTo(Saturation.DRIVER);
    assertThat(
            new RateSearch(100, 1)
                .round(
                    0,
                    (rate, whole) ->
                        rate <= 50
                            ? Saturation.NONE
                            : rate <= 60 ? Saturation.SERVER : Saturation.DRIVER))
        .isEqualTo(Saturation.NONE);
    assertThat(
            new RateSearch(100, 1)
                .round(
                    0,
                    recorded(
                        (rate, whole) ->
                            blocks.size() % 2 == 1
                                ? Saturation.DRIVER
                                : rate <= 50 ? Saturation.NONE : Saturation.SERVER)))
        .isEqualTo(Saturation.NONE);
    assertThat(last().rate()).isBetween(47.0, 50.0);
  }

  /** Each block of a real server keeps the limit only by chance, over a wide range of rates. */
  @Test
  void roundsOfNoisyServersGiveAnIntervalThatHoldsTheRatio() {
    int held = 0;
    for (int run = 0; run < 400; run++) {
      List<RateSearch> searches = List.of(new RateSearch(100, 1), new RateSearch(100, 1));
      List<RateSearch.Blocks> servers =
          Stream.of(400, 600)
              .map(
                  capacity ->
                      recorded(
                          (rate, whole) ->
                              rate <= capacity * Math.exp(0.12 * random.nextGaussian())
                                  ? Saturation.NONE
                                  : Saturation.SERVER))
              .toList();
      IntStream.range(0, 2).forEach(side -> searches.get(side).locate(servers.get(side)));
      double[] logRatios = new double[10];
      for (int round = 0; round < logRatios.length; round++) {
        double shift = random.nextDouble();
        for (int side = 0; side < 2; side++) {
          searches.get(side).round(shift, servers.get(side));
          logRatios[round] += (2 * side - 1) * Math.log(last().rate());
        }
      }
      RatioInterval interval =
          RatioEstimate.of(
                  Arrays.stream(logRatios)
                      .mapToObj(log -> new RatioEstimate.Round(0, 0, log))
                      .toList(),
                  0,
                  0,
                  true)
              .interval(0.95);
      held += interval.low() <= 1.5 && 1.5 <= interval.high() ? 1 : 0;
    }

    assertThat(held).isGreaterThanOrEqualTo(380);
  }
}
