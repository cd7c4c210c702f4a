package dev.shardbench.engine.source;

import dev.shardbench.engine.index.FieldType;
import dev.shardbench.engine.json.InvalidInputException;
import java.util.Locale;

/** What a column holds, and so the Java class of its values. */
public enum ColumnType {
  /** {@link Long}: integers of up to 64 bits, signed. */
  INTEGER,
  /** {@link java.math.BigDecimal} with no trailing zeros: decimals, and wider integers. */
  DECIMAL,
  /** {@link Double}: a 32-bit number, widened by way of its shortest decimal form. */
  FLOAT,
  /** {@link Double}. */
  DOUBLE,
  /** {@link String}. */
  TEXT,
  /** {@link java.util.UUID}. */
  UUID,
  /** {@link Boolean}. */
  BOOLEAN,
  /** {@link java.time.Instant}, to the microsecond. A date or a time without a zone is in UTC. */
  TIMESTAMP;

  public static ColumnType of(FieldType type) {
    return switch (type) {
      case KEYWORD, TEXT -> TEXT;
      case LONG, INTEGER, SHORT, BYTE -> INTEGER;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
      case DATE -> TIMESTAMP;
      case BOOLEAN -> BOOLEAN;
      case IP -> throw new InvalidInputException("a field of type ip cannot be joined or selected");
    };
  }

  public boolean isNumber() {
    return this == INTEGER || this == DECIMAL || this == FLOAT || this == DOUBLE;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
