package dev.shardbench.engine.source;

import dev.shardbench.engine.source.Predicate.Operator;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The values that a column can store, as a whole number of steps: a 32-bit integer, a decimal of
 * two places, a time in seconds. Stores round, wrap or refuse an operand outside this domain, so a
 * source fits each predicate to it before sending.
 *
 * @param step in the unit of the column's values, which for timestamps is the microsecond
 */
public record NumericDomain(BigDecimal step, BigDecimal minSteps, BigDecimal maxSteps) {
  public static NumericDomain signed(int bits, BigDecimal step) {
    BigDecimal half = new BigDecimal(BigInteger.ONE.shiftLeft(bits - 1));
    return new NumericDomain(step, half.negate(), half.subtract(BigDecimal.ONE));
  }

  public static NumericDomain unsigned(int bits, BigDecimal step) {
    BigDecimal count = new BigDecimal(BigInteger.ONE.shiftLeft(bits));
    return new NumericDomain(step, BigDecimal.ZERO, count.subtract(BigDecimal.ONE));
  }

  public static NumericDomain decimal(int precision, int scale) {
    BigDecimal max = BigDecimal.TEN.pow(precision).subtract(BigDecimal.ONE);
    return new NumericDomain(BigDecimal.ONE.movePointLeft(scale), max.negate(), max);
  }

  /**
   * A predicate that selects the same stored values, whose operands are {@link BigDecimal} counts
   * of steps within the domain. Its operator is IN (perhaps of nothing), NE, GTE or LTE.
   */
  public Predicate fit(Predicate predicate) {
    String column = predicate.column();
    return switch (predicate.operator()) {
      case EQ, IN -> new Predicate(column, Operator.IN, representable(predicate.operands()));
      case NE -> {
        List<Object> excluded = representable(predicate.operands());
        yield excluded.isEmpty()
            ? atLeast(column, minSteps)
            : new Predicate(column, Operator.NE, excluded);
      }
      case GT -> atLeast(column, steps(predicate, RoundingMode.FLOOR).add(BigDecimal.ONE));
      case GTE -> atLeast(column, steps(predicate, RoundingMode.CEILING));
      case LT -> atMost(column, steps(predicate, RoundingMode.CEILING).subtract(BigDecimal.ONE));
      case LTE -> atMost(column, steps(predicate, RoundingMode.FLOOR));
      case INCLUDES -> throw new IllegalArgumentException("[" + column + "] is not text");
    };
  }

  private List<Object> representable(List<Object> operands) {
    List<Object> kept = new ArrayList<>(operands.size());
    for (Object operand : operands) {
      BigDecimal value = number(operand);
      BigDecimal steps = value.divide(step, 0, RoundingMode.FLOOR);
      if (steps.multiply(step).compareTo(value) == 0
          && steps.compareTo(minSteps) >= 0
          && steps.compareTo(maxSteps) <= 0) {
        kept.add(steps);
      }
    }
    return kept;
  }

  private Predicate atLeast(String column, BigDecimal steps) {
    return steps.compareTo(maxSteps) > 0
        ? new Predicate(column, Operator.IN, List.of())
        : new Predicate(column, Operator.GTE, steps.max(minSteps));
  }

  private Predicate atMost(String column, BigDecimal steps) {
    return steps.compareTo(minSteps) < 0
        ? new Predicate(column, Operator.IN, List.of())
        : new Predicate(column, Operator.LTE, steps.min(maxSteps));
  }

  private BigDecimal steps(Predicate predicate, RoundingMode rounding) {
    return number(predicate.operand()).divide(step, 0, rounding);
  }

  private static BigDecimal number(Object operand) {
    if (operand instanceof Instant instant) {
      return BigDecimal.valueOf(Keys.microseconds(instant));
    }
    if (operand instanceof Boolean flag) {
      return flag ? BigDecimal.ONE : BigDecimal.ZERO;
    }
    return operand instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) operand;
  }
}
