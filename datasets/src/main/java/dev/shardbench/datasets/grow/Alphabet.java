package dev.shardbench.datasets.grow;

import java.util.BitSet;
import java.util.stream.IntStream;

/** The digits, small letters, capitals and other letters that a field's values have. */
final class Alphabet {
  private final BitSet seen = new BitSet();
  private int[][] kinds = {};

  void learn(String text) {
    for (int i = 0; i < text.length(); i++) {
      seen.set(text.charAt(i));
    }
  }

  void fit() {
    kinds =
        IntStream.range(0, 4)
            .mapToObj(kind -> seen.stream().filter(each -> kind((char) each) == kind).toArray())
            .toArray(int[][]::new);
  }

  /** Replaces each letter and digit by one of its kind. A number gets no leading zero. */
  void redraw(StringBuilder text, int from, int to, long random) {
    for (int i = from; i < to; i++) {
      int kind = kind(text.charAt(i));
      if (kind >= 0 && kinds[kind].length > 0) {
        char drawn =
            (char)
                kinds[kind][(int) (Hashes.share(Hashes.of(random, i - from)) * kinds[kind].length)];
        if (drawn != '0' || (i > 0 && kind(text.charAt(i - 1)) >= 0)) {
          text.setCharAt(i, drawn);
        }
      }
    }
  }

  /** Where each run of letters and digits starts and ends, in pairs. */
  static int[] words(String text) {
    IntStream.Builder bounds = IntStream.builder();
    boolean inWord = false;
    for (int i = 0; i <= text.length(); i++) {
      if (inWord != (i < text.length() && kind(text.charAt(i)) >= 0)) {
        inWord = !inWord;
        bounds.add(i);
      }
    }
    return bounds.build().toArray();
  }

  private static int kind(char each) {
    if (!Character.isLetterOrDigit(each)) {
      return -1;
    }
    return each > 'z' ? 3 : each >= 'a' ? 2 : each >= 'A' ? 1 : 0;
  }
}
