package dev.shardbench.datasets.read;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** What a column's cells show of their notation. 1,234 suits both; 1,5 proves one. */
final class NotationDetector {
  private final Set<NumberNotation> possible = EnumSet.allOf(NumberNotation.class);
  private final Set<NumberNotation> withFractions = EnumSet.noneOf(NumberNotation.class);
  private final Set<NumberNotation> rewriting = EnumSet.noneOf(NumberNotation.class);
  private boolean onlyNumerals = true;

  void observe(String cell) {
    if (!NumberNotation.POINT.reads(cell) && !NumberNotation.COMMA.reads(cell)) {
      onlyNumerals = false;
      return;
    }
    possible.removeIf(notation -> !notation.reads(cell));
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

  /** The notation whose decimal mark the column leaves beyond doubt. */
  Optional<NumberNotation> detected() {
    return possible.stream().filter(one -> possible.size() == 1 && hasFractions(one)).findAny();
  }

  /**
   * The notation to rewrite cells from: the only one that fits or, as a file is written in one
   * locale, the only one that its columns prove. Empty if cells are to be taken as they stand.
   */
  Optional<NumberNotation> choose(Set<NumberNotation> detectedInFile) {
    Set<NumberNotation> choices = possible.size() == 2 ? detectedInFile : possible;
    return choices.stream().filter(one -> choices.size() == 1 && rewriting.contains(one)).findAny();
  }

  boolean hasFractions(NumberNotation notation) {
    return withFractions.contains(notation);
  }
}
