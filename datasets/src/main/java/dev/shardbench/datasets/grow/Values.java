package dev.shardbench.datasets.grow;

import java.util.function.LongFunction;

/** Learns the form of one field's values, and makes new ones. */
interface Values {
  /** For values that would become invalid if one part changed, such as a polygon's corners. */
  Values FIXED = text -> random -> text;

  default void learn(String text) {}

  /** Called once, after the last value. */
  default void fit() {}

  /** Makes values that resemble this one. The same random number gives the same value. */
  LongFunction<String> like(String text);

  /** Whether so many values nearly fill the range, which then is their pool. */
  default boolean isFilledBy(double population) {
    return false;
  }
}
