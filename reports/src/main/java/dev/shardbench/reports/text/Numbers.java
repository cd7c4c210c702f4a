package dev.shardbench.reports.text;

import dev.shardbench.reports.run.Metric;
import dev.shardbench.reports.statistics.RatioInterval;
import dev.shardbench.reports.verdict.Comparison;
import dev.shardbench.reports.verdict.ComparisonSide;
import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;

/** Numbers with their units, to three significant digits, the same in every locale. */
public final class Numbers {
  /** The placeholder for a missing value. */
  public static final String NONE = "–";

  private static final MathContext THREE_DIGITS = new MathContext(3);

  private Numbers() {}

  /** A unit, and how many nanoseconds or bytes it holds. */
  public record Scale(String symbol, double size) {
    private static final List<Scale> TIME =
        List.of(
            new Scale("ns", 1), new Scale("µs", 1e3), new Scale("ms", 1e6), new Scale("s", 1e9));
    private static final List<Scale> SIZE =
        List.of(
            new Scale("B", 1), new Scale("kB", 1e3), new Scale("MB", 1e6), new Scale("GB", 1e9));

    public static Scale ofNanos(double nanos) {
      return largest(TIME, nanos);
    }

    public static Scale ofBytes(double bytes) {
      return largest(SIZE, bytes);
    }

    /** Bytes are whole. */
    private String write(double value) {
      return (symbol.equals("B") ? exact(Math.rint(value)) : rounded(value / size)) + " " + symbol;
    }

    private static Scale largest(List<Scale> units, double value) {
      return units.stream()
          .filter(unit -> value >= unit.size * 0.9995)
          .reduce(units.get(0), (smaller, larger) -> larger);
    }
  }

  public static String time(double nanos) {
    return Scale.ofNanos(nanos).write(nanos);
  }

  public static String bytes(double bytes) {
    return Scale.ofBytes(bytes).write(bytes);
  }

  /**
   * Writes values like these in one unit, that of their median, so that a column of them compares.
   */
  public static DoubleFunction<String> inOneUnit(DoubleStream values, Metric.Unit unit) {
    double[] sorted =
        values.filter(value -> value > 0 && Double.isFinite(value)).sorted().toArray();
    double median = sorted.length == 0 ? 0 : sorted[sorted.length / 2];
    Scale scale = unit == Metric.Unit.BYTES ? Scale.ofBytes(median) : Scale.ofNanos(median);
    DoubleFunction<String> format = unit == Metric.Unit.PER_SECOND ? Numbers::rate : scale::write;
    return value -> Double.isFinite(value) ? format.apply(value) : NONE;
  }

  /** Such as "1,250/s". */
  public static String rate(double callsASecond) {
    return (callsASecond < 100 ? rounded(callsASecond) : exact(Math.rint(callsASecond))) + "/s";
  }

  /** Such as "1,250 documents/s". Calls need no word. */
  static String rate(double rate, String unit) {
    return unit.equals("call") ? rate(rate) : rate(rate).replace("/s", " " + unit + "s/s");
  }

  /** A side's value of a metric, with its unit. */
  public static String value(ComparisonSide side, Metric metric) {
    return orNone(side.value(metric), value -> value(value, metric));
  }

  public static String orNone(OptionalDouble value, DoubleFunction<String> format) {
    return value.isPresent() ? format.apply(value.getAsDouble()) : NONE;
  }

  /** Such as "3.06 ms against 1.67 ms". */
  static String values(Comparison comparison) {
    Metric metric = comparison.metric();
    return value(comparison.variant(), metric) + " against " + value(comparison.baseline(), metric);
  }

  static String value(double value, Metric metric) {
    return switch (metric.unit()) {
      case NANOSECONDS -> time(value);
      case BYTES -> bytes(value);
      case PER_SECOND -> rate(value);
      case SHARE -> rounded(100 * value) + "%";
    };
  }

  /** Such as "48.2/s (46.0/s to 50.5/s)", of a side's own value. */
  static String withInterval(RatioInterval value, Metric metric) {
    String ends = value(value.low(), metric) + " to " + value(value.high(), metric);
    String range =
        metric.unit() != Metric.Unit.SHARE && Wording.tooWide(value) ? Wording.TOO_WIDE : ends;
    return value(value.ratio(), metric) + " (" + range + ")";
  }

  /** Such as "1.52×". A factor just above 1 gets one more digit, to tell it from 1. */
  public static String times(double factor) {
    return (factor >= 1.0005 && factor < 1.005 ? format("0.000", factor) : rounded(factor)) + "×";
  }

  /** "+2.0%" for a ratio of 1.02. */
  static String change(double ratio) {
    return format("+0.0%;−0.0%", ratio - 1);
  }

  public static String percent(double share) {
    return exact(share * 100) + "%";
  }

  /** A percentage with at most one decimal. */
  public static String share(double share) {
    return percent(Math.rint(1000 * share) / 1000);
  }

  /** Every digit of a count, and up to four decimals. */
  public static String exact(double value) {
    return format("#,##0.####", value);
  }

  /** Such as "1 shard" or "5 shards". */
  public static String count(double count, String noun) {
    return exact(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** A counter's value, in the unit that its name implies. */
  public static String counter(String name, double value) {
    if (name.contains("bytes")) {
      return bytes(value);
    }
    return name.endsWith("_factor") ? times(value) : exact(value);
  }

  static String rounded(double value) {
    if (!Double.isFinite(value)) {
      return NONE;
    }
    BigDecimal digits = BigDecimal.valueOf(value).round(THREE_DIGITS);
    int decimals = value == 0 ? 0 : digits.scale() + 3 - digits.precision();
    return format(decimals > 0 ? "#,##0." + "0".repeat(decimals) : "#,##0", digits.doubleValue());
  }

  private static String format(String pattern, double value) {
    return Double.isFinite(value)
        ? new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT)).format(value)
        : NONE;
  }
}
