package dev.shardbench.datasets.read;

import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** What a column's cells show of their notation. 1,234 suits both; 1,5 proves one. */
final class Numerals {
  private final Set<Notation> possible = EnumSet.allOf(Notation.class);
  private final Set<Notation> withFractions = EnumSet.noneOf(Notation.class);
  private final Set<Notation> rewriting = EnumSet.noneOf(Notation.class);
  private boolean onlyNumerals = true;

  void observe(String cell) {
    if (!Notation.POINT.reads(cell) && !Notation.COMMA.reads(cell)) {
      onlyNumerals = false;
      return;
    }
    possible.removeIf(notation -> !notation.reads(cell));
    for (Notation notation : possible) {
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
  Optional<Notation> proved() {
    return possible.stream().filter(one -> possible.size() == 1 && hasFractions(one)).findAny();
  }

  /**
   * The notation to rewrite cells from: the only one that fits or, as a file is written in one
   * locale, the only one that its columns prove. Empty if cells are to be taken as they stand.
   */
  Optional<Notation> choose(Set<Notation> provedInFile) {
    Set<Notation> choices = possible.size() == 2 ? provedInFile : possible;
    return choices.stream().filter(one -> choices.size() == 1 && rewriting.contains(one)).findAny();
  }

  boolean hasFractions(Notation notation) {
    return withFractions.contains(notation);
  }
}
