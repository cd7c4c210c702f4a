package dev.shardbench.engine.source;

import java.util.List;

/**
 * A condition that a row satisfies when any of its values in {@code column} does, so never when it
 * has none. The operands are of the column's own type; only {@link Operator#IN} has more than one.
 */
public record Predicate(String column, Operator operator, List<Object> operands) {
  public enum Operator {
    EQ,
    NE,
    GT,
    GTE,
    LT,
    LTE,
    IN,
    /** A case-sensitive substring of text. */
    INCLUDES;

    /** Whether {@code value} stands in this relation to one operand of a comparable type. */
    public boolean holds(Object value, Object operand) {
      return switch (this) {
        case EQ, IN -> Keys.compare(value, operand) == 0;
        case NE -> Keys.compare(value, operand) != 0;
        case GT -> Keys.compare(value, operand) > 0;
        case GTE -> Keys.compare(value, operand) >= 0;
        case LT -> Keys.compare(value, operand) < 0;
        case LTE -> Keys.compare(value, operand) <= 0;
        case INCLUDES -> value.toString().contains(operand.toString());
      };
    }
  }

  public Predicate {
    operands = List.copyOf(operands);
  }

  public Predicate(String column, Operator operator, Object operand) {
    this(column, operator, List.of(operand));
  }

  public Object operand() {
    return operands.get(0);
  }
}
