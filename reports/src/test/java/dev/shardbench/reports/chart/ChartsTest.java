package dev.shardbench.reports.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartsTest {
  /** XChart's search for ticks can run without end on an awkward axis. */
  @ParameterizedTest
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @CsvSource({
    "1, 20, 0.001, 1000",
    "5, 5, 1, 1",
    "0, 0.01, 0, 0",
    "1e-7, 2e-7, 0, 1e-4",
    "1000000, 1000001, 1e9, 1e9",
    "1e12, 1, 1e-6, 1e9",
    "-1, 1, 3, 2"
  })
  void drawsAwkwardAxes(double x0, double x1, double y0, double y1) {
    assumeTrue(Charts.canDraw(), "this machine has no fonts");
    List<Plot.Series> series = List.of(new Plot.Series(new SeriesStyle(9), Map.of(0, y0, 1, y1)));

    for (Plot.Axis axis :
        List.of(
            new Plot.Axis.Scaled(List.of(x0, x1)),
            new Plot.Axis.Named(List.of("" + x0, "" + x1)))) {
      assertThat(Charts.draw(new Plot(Plot.Kind.LINES, "x", "y", axis, series)))
          .startsWith(0x89, 'P', 'N', 'G');
    }
  }
}
