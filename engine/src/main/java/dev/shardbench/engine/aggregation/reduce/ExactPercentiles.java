package dev.shardbench.engine.aggregation.reduce;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Percentiles by linear interpolation between the two nearest values, found by quickselect. */
public final class ExactPercentiles {
  private final double[] values;

  /** The values before this position are the smallest ones. */
  private int selected;

  private ExactPercentiles(double[] values) {
    this.values = values;
  }

  /** The percents must ascend. With no values, each result is NaN. */
  public static double[] of(List<double[]> parts, double[] percents) {
    double[] all = new double[parts.stream().mapToInt(part -> part.length).sum()];
    int size = 0;
    for (double[] part : parts) {
      System.arraycopy(part, 0, all, size, part.length);
      size += part.length;
    }
    return Arrays.stream(percents).map(new ExactPercentiles(all)::at).toArray();
  }

  private double at(double percent) {
    if (values.length == 0) {
      return Double.NaN;
    }
    double position = percent / 100 * (values.length - 1);
    int below = (int) position;
    double low = valueOfRank(below);
    return position == below ? low : low + (position - below) * (valueOfRank(below + 1) - low);
  }

  /** A rank that is below an earlier one must have been asked for already. */
  private double valueOfRank(int rank) {
    int from = selected;
    int to = values.length;
    SplittableRandom pivots = new SplittableRandom(rank);
    while (rank >= from && to - from > 1) {
      double pivot = values[pivots.nextInt(from, to)];
      int less = moveForward(from, to, pivot);
      if (rank < less) {
        to = less;
      } else {
        from = less > from ? less : moveForward(from, to, Math.nextUp(pivot));
      }
    }
    selected = Math.max(selected, rank + 1);
    return values[rank];
  }

  /** Moves the values below the limit to the front, without a branch, and returns their end. */
  private int moveForward(int from, int to, double limit) {
    double[] values = this.values;
    int end = from;
    for (int i = from; i < to; i++) {
      double value = values[i];
      values[i] = values[end];
      values[end] = value;
      end += (int) (Double.doubleToRawLongBits(value - limit + 0.0) >>> 63);
    }
    return end;
  }
}
