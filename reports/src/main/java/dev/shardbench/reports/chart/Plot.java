package dev.shardbench.reports.chart;

import java.util.List;
import java.util.Map;

/** What a chart shows. The axis labels carry the units. */
public record Plot(Kind kind, String xLabel, String yLabel, Axis x, List<Series> series) {
  public enum Kind {
    LINES,
    BARS
  }

  /** The positions along the horizontal axis. */
  public sealed interface Axis {
    /** Evenly spaced names. */
    record Named(List<String> names) implements Axis {}

    /** Numbers, drawn to scale. Beyond the first {@code measured} of them, the lines are dashed. */
    record Scaled(List<Double> values, int measured) implements Axis {
      public Scaled(List<Double> values) {
        this(values, values.size());
      }
    }
  }

  /** One variant's values, by the index of their position on the axis. */
  public record Series(SeriesStyle style, Map<Integer, Double> values) {}
}
