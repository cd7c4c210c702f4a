package dev.shardbench.datasets.read;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Detects a column's number notation. 1,234 fits both notations; 1,5 fits only one. */
final class NotationDetector {
  private static final Pattern SEVERAL_GROUPS = Pattern.compile(".*([.,])\\d{3}\\1.*");
  private static final Pattern ADDRESS =
      Pattern.compile("\\d+(\\.([01]\\d\\d|2[0-4]\\d|25[0-5])){3}");

  private final Set<NumberNotation> possible = EnumSet.allOf(NumberNotation.class);
  private final Set<NumberNotation> withFractions = EnumSet.noneOf(NumberNotation.class);
  private final Set<NumberNotation> rewriting = EnumSet.noneOf(NumberNotation.class);
  private boolean onlyNumerals = true;
  private boolean severalGroups;
  private boolean address;

  void observe(String cell) {
    if (!NumberNotation.POINT.reads(cell) && !NumberNotation.COMMA.reads(cell)) {
      onlyNumerals = false;
      return;
    }
    possible.removeIf(notation -> !notation.reads(cell));
    if (!severalGroups
        && cell.length() > "1.000.0".length()
        && SEVERAL_GROUPS.matcher(cell).matches()) {
      address = ADDRESS.matcher(cell).matches();
      severalGroups = !address;
    }
    for (NumberNotation notation : possible) {
      if (notation.hasFraction(cell)) {
        withFractions.add(notation);
      }
      if (!rewriting.contains(notation) && !notation.plain(cell).equals(cell)) {
        rewriting.add(notation);
      }
    }
  }

  boolean onlyNumerals() {
    return onlyNumerals;
  }

  /** The notation, if the column's decimal marks or repeated group marks fit only one. */
  Optional<NumberNotation> detected() {
    return possible.stream()
        .filter(one -> possible.size() == 1 && (severalGroups || hasFractions(one)))
        .findAny();
  }

  /** Whether its cells could be addresses, such as 100.200.100.200, or lists, such as 1,5. */
  boolean mayBeText() {
    return !severalGroups && (address || hasFractions(NumberNotation.COMMA));
  }

  /**
   * The notation to convert cells from: the only one that fits this column, or else the only one
   * detected in the whole file. Empty if the cells need no conversion.
   */
  Optional<NumberNotation> choose(Set<NumberNotation> detectedInFile) {
    Set<NumberNotation> choices = possible.size() == 2 ? detectedInFile : possible;
    return choices.stream().filter(one -> choices.size() == 1 && rewriting.contains(one)).findAny();
  }

  boolean hasFractions(NumberNotation notation) {
    return withFractions.contains(notation);
  }
}
