package dev.shardbench.workloads.answers;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How far two right values may lie apart. Under every tolerance, 42 equals "42" and 42.0. */
sealed interface Tolerance {
  Pattern NUMERAL = Pattern.compile("-?(0|[1-9]\\d{0,19})(\\.\\d{1,30})?(E-?\\d{1,2})?");

  static Tolerance exact() {
    return new Rounding(false);
  }

  /** A value of a float field, which one side may have widened and the other never narrowed. */
  static Tolerance floatValue() {
    return new Rounding(true);
  }

  /** Doubles added up in another order. */
  static Tolerance doubleSum() {
    return new Sum(1e-9, 1e13);
  }

  static Tolerance floatSum() {
    return new Sum(1e-6, 0);
  }

  boolean close(Number first, Number second);

  /** Equal for all values that are the same, and for as few others as can be told cheaply. */
  default String group(JsonNode value) {
    return "";
  }

  /** A text that tells single values apart: one spelling for each number, with text in quotes. */
  default String canonical(JsonNode value) {
    Number number = number(value);
    if (number == null || !Double.isFinite(number.floatValue())) {
      return value.toString();
    }
    if (value.isTextual()) {
      return number instanceof BigInteger ? value.asText() : value.toString();
    }
    String digits = equals(floatValue()) ? Float.toString(number.floatValue()) : number.toString();
    return new BigDecimal(digits).stripTrailingZeros().toPlainString();
  }

  default boolean same(JsonNode first, JsonNode second) {
    if (first.equals(second)) {
      return true;
    }
    Number left = number(first);
    Number right = number(second);
    return (first.isNumber() || second.isNumber())
        && left != null
        && right != null
        && close(left, right);
  }

  default boolean between(JsonNode low, JsonNode value, JsonNode high) {
    return (low.asDouble() <= value.asDouble() || same(low, value))
        && (value.asDouble() <= high.asDouble() || same(value, high));
  }

  private static @Nullable Number number(JsonNode value) {
    if (value.isTextual() && NUMERAL.matcher(value.asText()).matches()) {
      BigDecimal number = new BigDecimal(value.asText());
      return number.scale() == 0 ? number.toBigInteger() : number;
    }
    return value.isIntegralNumber() ? value.bigIntegerValue() : value.numberValue();
  }

  /** Single values: equal as whole numbers, else as doubles or as floats. */
  record Rounding(boolean toFloat) implements Tolerance {
    @Override
    public boolean close(Number first, Number second) {
      if (toFloat) {
        return first.floatValue() == second.floatValue();
      }
      return (first instanceof BigInteger && second instanceof BigInteger)
          ? first.equals(second)
          : first.doubleValue() == second.doubleValue();
    }

    @Override
    public String group(JsonNode value) {
      Number number = number(value);
      if (number == null) {
        return value.toString();
      }
      return Double.toString(0.0 + (toFloat ? number.floatValue() : number.doubleValue()));
    }
  }

  /**
   * Results of arithmetic.
   *
   * @param error relative, and absolute near zero, where terms cancel
   * @param exactBelow smaller whole numbers carry no rounding, so counts and instants stay exact
   */
  record Sum(double error, double exactBelow) implements Tolerance {
    @Override
    public boolean close(Number first, Number second) {
      double left = first.doubleValue();
      double right = second.doubleValue();
      double size = Math.max(Math.abs(left), Math.abs(right));
      if (first instanceof BigInteger && second instanceof BigInteger) {
        return first.equals(second);
      }
      if (left == Math.rint(left) && right == Math.rint(right) && size < exactBelow) {
        return left == right;
      }
      return Double.isFinite(size) && Math.abs(left - right) <= error * Math.max(size, 1);
    }
  }

  /** A relative error for floating values, on top of the usual rule. */
  record Stated(Tolerance usual, double error) implements Tolerance {
    @Override
    public boolean close(Number first, Number second) {
      boolean whole = first instanceof BigInteger && second instanceof BigInteger;
      double size = Math.max(Math.abs(first.doubleValue()), Math.abs(second.doubleValue()));
      double gap = Math.abs(first.doubleValue() - second.doubleValue());
      return usual.close(first, second) || (!whole && Double.isFinite(size) && gap <= error * size);
    }
  }

  /** A HyperLogLog++ estimate: nearly exact up to its threshold, and within five sigmas past it. */
  record Cardinality(long threshold) implements Tolerance {
    private static final int FEW = 100;

    @Override
    public boolean close(Number first, Number second) {
      long size = Math.max(first.longValue(), second.longValue());
      long gap = Math.abs(first.longValue() - second.longValue());
      if (size <= threshold) {
        return gap <= (size < FEW ? 0 : 1 + size / 1000); // Hashes may collide.
      }
      double registers = Math.max(16, Math.min(1 << 18, threshold * 16 / 3.0));
      return gap <= (size - gap) * 5 * 1.04 / Math.sqrt(registers);
    }
  }

  /** An estimate such as a percentile, whose value depends on the order of the documents. */
  record Estimate(double relative, double absolute) implements Tolerance {
    @Override
    public boolean close(Number first, Number second) {
      double size = Math.min(Math.abs(first.doubleValue()), Math.abs(second.doubleValue()));
      return Math.abs(first.doubleValue() - second.doubleValue())
          <= Math.max(relative * size, absolute);
    }
  }

  /** The stricter of two sides' tolerances. */
  record Both(Tolerance one, Tolerance other) implements Tolerance {
    @Override
    public boolean close(Number first, Number second) {
      return one.close(first, second) && other.close(first, second);
    }
  }
}
