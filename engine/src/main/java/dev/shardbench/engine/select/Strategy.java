package dev.shardbench.engine.select;

import java.util.Locale;

/** How a step that refers to its parent's values is run. All give the same answer. */
public enum Strategy {
  /** One call for each parent. */
  PER_PARENT,
  /** The parents' distinct keys are sent in chunks. */
  BATCHED,
  /** Every row that satisfies the constant predicates is read, and matched by hashing. */
  SCAN;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
