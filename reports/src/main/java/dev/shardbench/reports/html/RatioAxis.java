package dev.shardbench.reports.html;

import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.text.Numbers;
import dev.shardbench.reports.verdict.ComparisonOutcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * The logarithmic axis of the chart of ratios. That chart is drawn in the rows of its own table, so
 * it holds any number of comparisons and needs no fonts.
 *
 * @param left the logarithm of the ratio at the left edge
 */
record RatioAxis(double left, double right) {
  private static final double MIN_HALF_WIDTH = Math.log(1.15);

  /** How far past its ratio one wide interval may stretch the axis. The rest is cut off. */
  private static final double MAX_STRETCH = Math.log(1.6);

  private static final double[] STEPS = {10, 100, 1000, 1e4, 1e5, 3, 30, 2, 5, 1.5, 1.2, 1.1};

  /** The minimum gap between two labels, as a share of the axis. */
  private static final double MIN_LABEL_GAP = 0.14;

  record Tick(String label, String position) {}

  static RatioAxis of(List<ComparisonOutcome> outcomes) {
    double left = -MIN_HALF_WIDTH;
    double right = MIN_HALF_WIDTH;
    for (ComparisonOutcome outcome : outcomes) {
      RatioInterval interval = outcome.interval();
      if (interval != null) {
        double ratio = Math.log(interval.ratio());
        left = Math.min(left, Math.max(Math.log(interval.low()), ratio - MAX_STRETCH));
        right = Math.max(right, Math.min(Math.log(interval.high()), ratio + MAX_STRETCH));
      }
    }
    double padding = 0.06 * (right - left);
    return new RatioAxis(left - padding, right + padding);
  }

  List<Tick> ticks() {
    List<Double> shares = new ArrayList<>(List.of(share(1)));
    List<Tick> ticks = new ArrayList<>(List.of(new Tick("1", position(1))));
    for (double step : STEPS) {
      for (double ratio : new double[] {1 / step, step}) {
        double share = share(ratio);
        if (share > 0.03
            && share < 0.97
            && shares.stream().allMatch(other -> Math.abs(other - share) >= MIN_LABEL_GAP)) {
          shares.add(share);
          ticks.add(new Tick(Numbers.exact(step) + "×", position(ratio)));
        }
      }
    }
    return ticks;
  }

  /** CSS that places a mark at a ratio. */
  String position(double ratio) {
    return "left:" + percent(share(ratio));
  }

  /** CSS that stretches a mark between two ratios. */
  String span(double low, double high) {
    return position(low) + ";width:" + percent(share(high) - share(low));
  }

  private double share(double ratio) {
    return Math.max(0, Math.min(1, (Math.log(ratio) - left) / (right - left)));
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
