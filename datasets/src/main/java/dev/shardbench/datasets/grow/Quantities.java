package dev.shardbench.datasets.grow;

import java.util.Arrays;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Numbers or dates. A new one lies between the quantiles round the old one. */
final class Quantities implements Values {
  private static final int QUANTILES = 4096;

  /**
   * In sorted data, the mean step from a value to the next is far below this share of the spread.
   */
  private static final double ORDERED_STEP = 0.05;

  private final Function<String, @Nullable Notation> reader;
  private final Reservoir<Double> sample = new Reservoir<>(QUANTILES);
  private double[] quantiles = {};
  private double min = Double.POSITIVE_INFINITY;
  private double max = Double.NEGATIVE_INFINITY;
  private double step = Double.POSITIVE_INFINITY;
  private long divisor;
  private boolean whole = true;
  private double last;
  private double travelled;
  private long count;
  private long rises;
  private long falls;

  Quantities(Function<String, @Nullable Notation> reader) {
    this.reader = reader;
  }

  @Override
  public void learn(String text) {
    Notation notation = reader.apply(text);
    if (notation == null) {
      return;
    }
    double value = notation.value();
    sample.offer(value);
    min = Math.min(min, value);
    max = Math.max(max, value);
    step = Math.min(step, notation.step());
    whole &= value == Math.rint(value) && Math.abs(value) < 0x1p53;
    if (count++ > 0) {
      travelled += Math.abs(value - last);
      rises += value > last ? 1 : 0;
      falls += value < last ? 1 : 0;
    }
    for (long rest = whole ? (long) Math.abs(value) : 0; rest != 0; ) {
      long next = divisor % rest;
      divisor = rest;
      rest = next;
    }
    last = value;
  }

  @Override
  public void fit() {
    DoubleStream values = sample.values().stream().mapToDouble(value -> value);
    quantiles =
        DoubleStream.concat(values, DoubleStream.of(min, max)).sorted().distinct().toArray();
    // A few values may have a common divisor by chance.
    step = whole && count > 20 ? Math.max(step, (double) divisor) : step;
  }

  /** Whether neighbouring documents have neighbouring values, as in a log. */
  boolean isOrdered() {
    double spread = quantiles[quantiles.length * 3 / 4] - quantiles[quantiles.length / 4];
    return count > 2
        && (rises == 0 || falls == 0 || travelled < ORDERED_STEP * spread * (double) count);
  }

  @Override
  public boolean isFilledBy(double population) {
    return (max - min) / step < 3 * population;
  }

  @Override
  public LongFunction<String> like(String text) {
    Notation old = reader.apply(text);
    if (old == null) {
      return random -> text;
    }
    int found = Arrays.binarySearch(quantiles, old.value());
    double low = quantiles[Math.max(0, found < 0 ? -found - 2 : found - 1)];
    double high = quantiles[Math.min(quantiles.length - 1, found < 0 ? -found - 1 : found + 1)];
    return random -> write(old, low + Hashes.share(random) * (high - low));
  }

  /** The value that lies this share of the way from one to the other. */
  String between(Notation from, Notation to, double share) {
    return write(from, from.value() + share * (to.value() - from.value()));
  }

  @Nullable Notation read(String text) {
    return reader.apply(text);
  }

  private String write(Notation like, double value) {
    double unit = Math.max(step, like.step());
    double rounded = Math.rint(value / unit) * unit;
    boolean inRange = rounded >= min - step / 2 && rounded <= max + step / 2;
    return like.writer().apply(inRange ? rounded : like.value());
  }
}
