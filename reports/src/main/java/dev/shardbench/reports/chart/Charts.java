package dev.shardbench.reports.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.font.FontRenderContext;
import java.awt.font.TextLayout;
import java.awt.image.BufferedImage;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.CategorySeries;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.internal.chartpart.Chart;
import org.knowm.xchart.internal.series.MarkerSeries;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.XYStyler;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * Draws plots. Titles, those of the axes too, and legends are left to the page, where they stay
 * text.
 */
public final class Charts {
  /** The size to show an image at. It has twice the pixels, for dense screens. */
  public static final int WIDTH = 480;

  public static final int HEIGHT = 270;

  static final Color TEXT = new Color(0x3B4351);
  static final Color GRID = new Color(0xE4E7EC);

  /** Values that span more than this factor get a logarithmic axis. */
  private static final double MAX_LINEAR_RANGE = 25;

  /** XChart loops forever looking for ticks whose labels differ, so no pattern may round much. */
  private static final String DIGITS = "#,##0.############";

  private static final List<Marker> MARKERS =
      List.of(
          SeriesMarkers.CIRCLE,
          SeriesMarkers.SQUARE,
          SeriesMarkers.DIAMOND,
          SeriesMarkers.TRIANGLE_UP,
          SeriesMarkers.TRIANGLE_DOWN);

  private static final BasicStroke DASHED =
      new BasicStroke(1.6f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 4}, 0);

  private Charts() {}

  /** Whether this machine has the fonts and native libraries that drawing needs. */
  public static boolean canDraw() {
    System.setProperty("java.awt.headless", "true");
    try {
      return new TextLayout("0", font(), new FontRenderContext(null, true, false)).getAdvance() > 0;
    } catch (RuntimeException | LinkageError | InternalError e) {
      return false;
    }
  }

  /** A PNG image of a plot that has at least one value. */
  public static byte[] draw(Plot plot) {
    Chart<?, ?> chart =
        plot.x() instanceof Plot.Axis.Scaled scaled
            ? scaled(plot, scaled)
            : named(plot, ((Plot.Axis.Named) plot.x()).names());
    BufferedImage image = new BufferedImage(2 * WIDTH, 2 * HEIGHT, BufferedImage.TYPE_INT_RGB);
    Graphics2D graphics = image.createGraphics();
    graphics.scale(2, 2);
    chart.paint(graphics, WIDTH, HEIGHT);
    graphics.dispose();
    return Png.encode(image);
  }

  public static String xTitle(Plot plot) {
    return plot.xLabel() + (isXLogarithmic(plot) ? ", log scale" : "");
  }

  public static String yTitle(Plot plot) {
    return plot.yLabel() + (isYLogarithmic(plot) ? ", log scale" : "");
  }

  /** XChart cannot draw an empty name. */
  public static boolean fitUnderAxis(List<String> names) {
    int room = 70 / Math.max(1, Math.min(12, names.size()));
    return names.stream().allMatch(name -> name.matches("\\P{Cc}{1," + room + "}"));
  }

  /** With both axes logarithmic, growth by any power is a straight line. */
  private static boolean isXLogarithmic(Plot plot) {
    return plot.x() instanceof Plot.Axis.Scaled axis
        && spans(
            axis.values().stream().mapToDouble(x -> x).summaryStatistics(),
            isYLogarithmic(plot) ? 9.99 : MAX_LINEAR_RANGE);
  }

  private static boolean isYLogarithmic(Plot plot) {
    return plot.kind() == Plot.Kind.LINES && spans(values(plot), MAX_LINEAR_RANGE);
  }

  private static DoubleSummaryStatistics values(Plot plot) {
    return plot.series().stream()
        .flatMap(series -> series.values().values().stream())
        .mapToDouble(y -> y)
        .summaryStatistics();
  }

  private static XYChart scaled(Plot plot, Plot.Axis.Scaled axis) {
    List<Double> positions = axis.values();
    XYChart chart = new XYChart(WIDTH, HEIGHT);
    style(chart, plot);
    DoubleSummaryStatistics range = positions.stream().mapToDouble(x -> x).summaryStatistics();
    XYStyler styler = chart.getStyler();
    styler.setXAxisMin(range.getMin()).setXAxisMax(range.getMax()).setXAxisDecimalPattern(DIGITS);
    if (isXLogarithmic(plot)) {
      styler.setXAxisLogarithmic(true).setXAxisLogarithmicDecadeOnly(true);
      // XChart drops a label that would cross the right edge.
      styler.setXAxisMin(decadeBelow(range.getMin())).setXAxisMax(range.getMax() * 1.3);
    }
    for (Line line : lines(plot, positions.size())) {
      add(chart, line, positions, IntStream.range(0, axis.measured()));
      if (axis.measured() < positions.size()) {
        add(chart, line, positions, IntStream.range(axis.measured() - 1, positions.size()))
            .ifPresent(series -> series.setLineStyle(DASHED));
      }
    }
    return chart;
  }

  private static Optional<XYSeries> add(
      XYChart chart, Line line, List<Double> positions, IntStream part) {
    List<Integer> known = part.filter(i -> !line.values().get(i).isNaN()).boxed().toList();
    if (known.isEmpty()) {
      return Optional.empty();
    }
    XYSeries series =
        chart.addSeries(
            "series " + chart.getSeriesMap().size(),
            known.stream().map(positions::get).toList(),
            known.stream().map(line.values()::get).toList());
    line.style(series);
    return Optional.of(series);
  }

  private static CategoryChart named(Plot plot, List<String> names) {
    CategoryChart chart = new CategoryChart(WIDTH, HEIGHT);
    style(chart, plot);
    boolean bars = plot.kind() == Plot.Kind.BARS;
    chart.getStyler().setOverlapped(!bars).setAvailableSpaceFill(0.8);
    chart.getStyler().setXAxisMaxLabelCount(names.size() > 16 ? 12 : 0);
    for (Line line : lines(plot, names.size())) {
      CategorySeries series =
          chart.addSeries("series " + chart.getSeriesMap().size(), names, line.values());
      series.setChartCategorySeriesRenderStyle(
          bars
              ? CategorySeries.CategorySeriesRenderStyle.Bar
              : CategorySeries.CategorySeriesRenderStyle.Line);
      line.style(series);
    }
    return chart;
  }

  private record Line(SeriesStyle look, List<Double> values) {
    void style(MarkerSeries series) {
      Color colour = new Color(look.rgb());
      series.setMarker(MARKERS.get(look.shape()));
      series.setMarkerColor(colour).setLineColor(colour).setFillColor(colour);
      series.setLineStyle(new BasicStroke(1.6f));
    }
  }

  /** NaN marks a missing value. */
  private static List<Line> lines(Plot plot, int positions) {
    return plot.series().stream()
        .filter(series -> !series.values().isEmpty())
        .map(
            series ->
                new Line(
                    series.style(),
                    IntStream.range(0, positions)
                        .mapToObj(i -> series.values().getOrDefault(i, Double.NaN))
                        .toList()))
        .toList();
  }

  private static void style(Chart<? extends AxesChartStyler, ?> chart, Plot plot) {
    AxesChartStyler styler = chart.getStyler();
    styler.setLocale(Locale.ROOT).setLegendVisible(false).setChartTitleVisible(false);
    styler.setChartBackgroundColor(Color.WHITE).setPlotBorderVisible(false).setChartPadding(8);
    styler.setChartFontColor(TEXT).setMarkerSize(7);
    styler.setAxisTitlesVisible(false).setAxisTickLabelsFont(font()).setAxisTickLabelsColor(TEXT);
    styler.setAxisTicksLineVisible(false).setAxisTicksMarksVisible(false);
    styler.setPlotGridLinesColor(GRID).setPlotGridLinesStroke(new BasicStroke(1));
    styler.setPlotGridVerticalLinesVisible(false).setPlotTicksMarksVisible(false);
    styler.setYAxisDecimalPattern(DIGITS);
    DoubleSummaryStatistics range = values(plot);
    double top;
    if (isYLogarithmic(plot)) {
      top = Math.pow(10, Math.ceil(Math.log10(range.getMax())));
      styler.setYAxisLogarithmic(true).setYAxisLogarithmicDecadeOnly(true);
      styler.setYAxisMin(decadeBelow(range.getMin()));

    } else {
      top = range.getMax() > 0 ? range.getMax() * 1.08 : 1;
      styler.setYAxisMin(0.0);
    }
    styler.setYAxisMax(top);
  }

  private static boolean spans(DoubleSummaryStatistics range, double factor) {
    return range.getMin() > 0 && range.getMax() > factor * range.getMin();
  }

  private static double decadeBelow(double value) {
    return Math.pow(10, Math.floor(Math.log10(value)));
  }

  private static Font font() {
    return new Font(Font.SANS_SERIF, Font.PLAIN, 11);
  }
}
