package dev.shardbench.datasets.grow;

import java.util.function.LongFunction;

/**
 * Makes values that never repeat, from serial numbers below 2^32. Values that end in a number count
 * on from the highest. Others get a new form that ends in the serial number, shuffled.
 */
final class Ids {
  private static final int MAX_DIGITS = 18;
  private static final int TAIL = 10;

  private final Counts counts;
  private final long salt;
  private final Keys keys;
  private String prefix = "";
  private boolean numbered = true;
  private long highest = -1;

  Ids(Counts counts, long salt) {
    this.counts = counts;
    this.salt = salt;
    keys = new Keys(counts, salt);
  }

  void learn(String id) {

    int start = numberStart(id);
    prefix = highest < 0 ? id.substring(0, start) : prefix;
    numbered &= start < id.length() && start == prefix.length() && id.startsWith(prefix);
    reserve(id);
    if (!numbered) {
      keys.learn(id);
    }
  }

  /** No new value will equal this one. */
  void reserve(String id) {
    counts.add(Hashes.of(salt, id));
    int start = numberStart(id);
    highest = Math.max(highest, start == id.length() ? 0 : Long.parseLong(id.substring(start)));
  }

  private static int numberStart(String id) {
    int start = id.length();
    while (start > Math.max(0, id.length() - MAX_DIGITS)
        && id.charAt(start - 1) >= '0'
        && id.charAt(start - 1) <= '9') {
      start--;
    }
    return start;
  }

  void fit() {
    keys.fit();
  }

  /** Whether the values are a common start and a number. */
  boolean areNumbered() {
    return numbered;
  }

  /** Makes the value of each serial number. */
  LongFunction<String> like(String id) {
    if (numbered) {
      return serial -> {
        String number = Long.toString(highest + 1 + serial);
        return prefix
            + "0".repeat(Math.max(0, id.length() - prefix.length() - number.length()))
            + number;
      };
    }
    LongFunction<String> form = keys.like(id);
    return serial -> {
      for (long attempt = 0; ; attempt++) {
        long tail = Hashes.shuffled((attempt << 32) + serial, 1L << (4 * TAIL), salt);
        String made = withTail(form.apply(Hashes.of(salt, tail)), tail);
        if (counts.of(Hashes.of(salt, made)) == 0) {
          return made;
        }
      }
    };
  }

  /** Writes hexadecimal digits over the last letters and digits, and before them if too few. */
  private static String withTail(String form, long tail) {
    StringBuilder made = new StringBuilder(form);
    int at = made.length() - 1;
    for (int i = 0; i < TAIL; i++, at--) {
      while (at >= 0 && !Character.isLetterOrDigit(made.charAt(at))) {
        at--;
      }
      char digit = Character.forDigit((int) (tail >>> (4 * i)) & 15, 16);
      if (at < 0) {
        made.insert(0, digit);
      } else {
        made.setCharAt(at, digit);
      }
    }
    return made.toString();
  }
}
