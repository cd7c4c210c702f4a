package dev.shardbench.datasets.read;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.DateDetection;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/** How a CSV cell becomes JSON. An unmapped column gets the first type that fits every cell. */
enum CellType {
  WHOLE_NUMBER("a whole number, with no separators"),
  NUMBER("a number, written like 1234.5"),
  BOOLEAN("true or false"),
  DATE("a date like 2021-03-04 or 2021-03-04T10:00:00; for others give the mapping a format"),
  TEXT("text");

  // No leading zeros and no plus sign: those are codes and telephone numbers.
  private static final Pattern WHOLE = Pattern.compile("(0|-?[1-9]\\d{0,18})(\\.0)?");
  private static final Pattern FRACTION =
      Pattern.compile(
          "-?(0|[1-9]\\d{0,18})?\\.\\d{1,40}([eE][+-]?\\d{1,2})?|-?\\d[eE][+-]\\d{1,2}");
  private static final int MAX_DIGITS = 400;

  /** Describes the type in a message. */
  final String expected;

  CellType(String expected) {
    this.expected = expected;
  }

  static CellType of(JsonNode field) {
    return switch (field.path("type").asText()) {
      case "long", "integer", "short", "byte", "unsigned_long" -> WHOLE_NUMBER;
      case "double", "float", "half_float", "scaled_float" -> NUMBER;
      case "boolean" -> BOOLEAN;
      case "date", "date_nanos" -> field.has("format") ? TEXT : DATE;
      default -> TEXT;
    };
  }

  boolean isNumber() {
    return this == WHOLE_NUMBER || this == NUMBER;
  }

  /** The strict test for inference. {@link #write} is more lenient, since the type is known. */
  boolean fits(String cell) {
    return switch (this) {
      case WHOLE_NUMBER ->
          WHOLE.matcher(cell).matches()
              && (cell.length() < 19
                  || new BigDecimal(cell).toBigInteger().bitLength() < Long.SIZE);
      case NUMBER -> WHOLE_NUMBER.fits(cell) || FRACTION.matcher(cell).matches();
      case BOOLEAN -> cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false");
      case DATE -> DateDetection.isIsoDate(DateCells.toIso(cell));
      case TEXT -> true;
    };
  }

  /** Writes the cell, or returns false if it is not of this type. */
  boolean write(String cell, JsonGenerator json) throws IOException {
    return switch (this) {
      case WHOLE_NUMBER, NUMBER -> writeNumber(cell.strip(), json);
      case BOOLEAN -> writeBoolean(cell.strip(), json);
      case DATE -> writeDate(cell.strip(), json);
      case TEXT -> {
        json.writeString(cell);
        yield true;
      }
    };
  }

  private boolean writeNumber(String cell, JsonGenerator json) throws IOException {
    if (cell.length() > MAX_DIGITS) {
      return false;
    }
    try {
      BigDecimal number = new BigDecimal(cell).stripTrailingZeros();
      if (Math.abs((long) number.scale()) > MAX_DIGITS) {
        return false;
      }
      if (this == WHOLE_NUMBER) {
        // 3.0 is three, but 3.000 may be three thousand.
        if (number.scale() > 0 || cell.endsWith(".000")) {
          return false;
        }
        json.writeNumber(number.toPlainString());
      } else {
        json.writeNumber(number.setScale(Math.max(1, number.scale())).toPlainString());
      }
      return true;
    } catch (NumberFormatException e) {
      return false;
    }
  }

  private static boolean writeBoolean(String cell, JsonGenerator json) throws IOException {
    switch (cell.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "1" -> json.writeBoolean(true);
      case "false", "f", "no", "n", "0" -> json.writeBoolean(false);
      default -> {
        return false;
      }
    }
    return true;
  }

  private static boolean writeDate(String cell, JsonGenerator json) throws IOException {
    String date = DateCells.toIso(cell);
    json.writeString(date);
    // Short numbers are 20210304, seconds or a spreadsheet's days, not milliseconds in 1970.
    return DateDetection.isIsoDate(date) || (WHOLE_NUMBER.fits(date) && date.length() > 10);
  }
}
