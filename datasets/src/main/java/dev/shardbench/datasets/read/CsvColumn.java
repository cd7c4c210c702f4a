package dev.shardbench.datasets.read;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shardbench.datasets.mapping.DateDetection;
import dev.shardbench.datasets.mapping.Mapping;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One CSV column and its type: the mapping's, or else the narrowest that fits every cell. */
final class CsvColumn {
  private static final int SHOWN_CHARACTERS = 60;
  private static final int MAX_OUTLIERS = 100;

  /** An identifier made of digits: it has a leading zero or a plus sign, or overflows a long. */
  private static final Pattern CODE = Pattern.compile("\\+?\\d+");

  /** Spellings that would turn a column of numbers or dates into text without anyone noticing. */
  private enum Ambiguity {
    NULL_WORD(
        "(?i)null|none|nan|-?inf|n/?a|#n/a|#[a-z/0]+[!?]|\\\\N|-",
        "may stand for no value; set null_text, or map the column as keyword"),
    LOCAL_NUMBER(
        "[-\u2212]?\\p{Sc}?\\h?([1-9]\\d{0,2}([,.'\\h]\\d{3})+|0|[1-9]\\d*)([,.]\\d+)?\\h?[\\p{Sc}%]?",
        "is ambiguous as a number; write it like 1234.5, or map the column as keyword"),
    LOCAL_DATE(DateDetection.LOCAL.pattern(), DateDetection.LOCAL_ADVICE),
    OUTLIER(
        "(?s).*", "is text among values of another type; correct it, or map the column as keyword");

    private final Pattern pattern;
    private final String advice;

    Ambiguity(String pattern, String advice) {
      this.pattern = Pattern.compile(pattern);
      this.advice = advice;
    }

    static Ambiguity about(String cell) {
      for (Ambiguity ambiguity : values()) {
        if (cell.length() <= SHOWN_CHARACTERS && ambiguity.pattern.matcher(cell).matches()) {
          return ambiguity;
        }
      }
      return OUTLIER;
    }
  }

  private final String name;
  private final boolean unmapped;
  private final boolean indexed;
  private final Set<CellType> candidates = EnumSet.allOf(CellType.class);
  private final NotationDetector detector = new NotationDetector();
  private CellType type;
  private @Nullable NumberNotation notation;
  private long typed;
  private long outliers;
  private @Nullable BadRecordException firstAmbiguity;

  CsvColumn(String name, Mapping mapping) {
    this.name = name;
    JsonNode field = mapping.field(name);
    unmapped = field == null;
    indexed = mapping.infers(name);
    type = field == null ? CellType.TEXT : CellType.of(field);
  }

  /** Whether all its cells must be seen before one can be written. */
  boolean needsObserving() {
    return unmapped || type.isNumber();
  }

  Optional<NumberNotation> detectedNotation() {
    return !unmapped || detector.onlyNumerals() ? detector.detected() : Optional.empty();
  }

  void observe(String cell, String part, long line) {
    if (unmapped ? detector.onlyNumerals() : type.isNumber()) {
      detector.observe(cell);
    }
    if (!unmapped || outliers > MAX_OUTLIERS) {
      return;
    }
    candidates.removeIf(candidate -> !candidate.fits(cell));
    if (candidates.size() > 1
        || CellType.NUMBER.fits(cell)
        || CellType.DATE.fits(cell)
        || CellType.BOOLEAN.fits(cell)) {
      typed++;
      return;
    }
    if (CODE.matcher(cell).matches()) {
      outliers = MAX_OUTLIERS + 1;
      return;
    }
    Ambiguity ambiguity = Ambiguity.about(cell);
    if (ambiguity == Ambiguity.OUTLIER) {
      outliers++;
    } else if (ambiguity != Ambiguity.NULL_WORD) {
      typed++;
    }
    if (firstAmbiguity == null) {
      firstAmbiguity = new BadRecordException(part, line, describe(cell) + " " + ambiguity.advice);
    }
  }

  /** Fixes the type after the last cell was observed, or refuses an ambiguous column. */
  void resolveType(Set<NumberNotation> detectedInFile, char separator) {
    NumberNotation chosen = detector.choose(detectedInFile).orElse(null);
    if (!unmapped) {
      notation = chosen;
      return;
    }
    // With no mapping, 100.200.100.200 may be an address, and 1,5 among commas a list.
    if (chosen != null
        && detector.onlyNumerals()
        && (chosen == NumberNotation.POINT
            || (detectedInFile.contains(chosen) && (separator != ',' || !detector.mayBeText())))) {
      notation = chosen;
      type = detector.hasFractions(chosen) ? CellType.NUMBER : CellType.WHOLE_NUMBER;
      return;
    }
    boolean outliersAreRare =
        outliers == 0
            || (outliers == 1 && typed >= 3)
            || (outliers <= MAX_OUTLIERS && outliers * 100 <= typed);
    if (indexed && typed > 0 && outliersAreRare && firstAmbiguity != null) {
      throw firstAmbiguity;
    }
    type = candidates.iterator().next();
  }

  void write(String cell, JsonGenerator json) throws IOException {
    json.writeFieldName(name);
    if (!type.write(notation == null ? cell : notation.plain(cell), json)) {
      Ambiguity ambiguity = Ambiguity.about(cell);
      String hint = ambiguity == Ambiguity.NULL_WORD ? "; if it means no value, set null_text" : "";
      boolean localDate = ambiguity == Ambiguity.LOCAL_DATE && type == CellType.DATE;
      String fault = localDate ? DateDetection.LOCAL_ADVICE : "is not " + type.expected + hint;
      throw new IllegalArgumentException(describe(cell) + " " + fault);
    }
  }

  /** NaN unless this is a column of numbers, and the cell is one. */
  double number(String cell) {
    try {
      return type.isNumber()
          ? Double.parseDouble(notation == null ? cell : notation.plain(cell))
          : Double.NaN;
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }

  private String describe(String cell) {
    String shown =
        cell.length() > SHOWN_CHARACTERS ? cell.substring(0, SHOWN_CHARACTERS) + "..." : cell;
    return "'" + shown + "' in the column '" + name + "'";
  }
}
