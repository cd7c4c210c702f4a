package dev.shardbench.datasets.grow;

import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Strings with no spaces, such as users, paths and addresses. A new one keeps the length, the
 * punctuation, the frequent words and a frequent start.
 */
final class Keys implements Values {
  private static final Pattern ADDRESS =
      Pattern.compile("(\\d{1,3}\\.\\d{1,3}\\.)\\d{1,3}\\.\\d{1,3}");
  private static final int PREFIX_STEP = 4;
  private static final int MAX_PREFIX = 32;
  private static final int MIN_REDRAWN = 6;

  private final Counts counts;
  private final long salt;
  private final Alphabet alphabet = new Alphabet();

  Keys(Counts counts, long salt) {
    this.counts = counts;
    this.salt = salt;
  }

  /** Keeps an IPv4 address's network, and any other text as it is. */
  static LongFunction<String> addressesLike(String text) {
    Matcher address = ADDRESS.matcher(text);
    String network = address.matches() ? address.group(1) : null;
    return random -> network == null ? text : network + (random & 255) + "." + (random >>> 56);
  }

  @Override
  public void learn(String text) {
    int[] words = Alphabet.words(text);
    for (int i = 0; i < words.length; i += 2) {
      String word = text.substring(words[i], words[i + 1]);
      if (counts.add(Hashes.of(salt + 1, word)) == 1) {
        alphabet.learn(word);
      }
    }
    for (int end = PREFIX_STEP; isPrefix(text, end); end += PREFIX_STEP) {
      if (counts.add(Hashes.of(salt + 2, text.substring(0, end))) == 1) {
        break;
      }
    }
  }

  private static boolean isPrefix(String text, int end) {
    return end <= Math.min(MAX_PREFIX, text.length() - MIN_REDRAWN);
  }

  @Override
  public void fit() {
    alphabet.fit();
  }

  @Override
  public LongFunction<String> like(String text) {
    if (ADDRESS.matcher(text).matches()) {
      return addressesLike(text);
    }
    int[] words = Alphabet.words(text);
    int[] seen = new int[words.length / 2];
    int rarest = 0;
    for (int i = 0; i < seen.length; i++) {
      seen[i] = counts.of(Hashes.of(salt + 1, text.substring(words[2 * i], words[2 * i + 1])));
      rarest = seen[i] <= seen[rarest] ? i : rarest;
    }
    int end = PREFIX_STEP;
    while (isPrefix(text, end)
        && counts.of(Hashes.of(salt + 2, text.substring(0, end))) > UnseenValues.RARE) {
      end += PREFIX_STEP;
    }
    int kept = end - PREFIX_STEP;
    int always = rarest;
    return random -> {
      StringBuilder made = new StringBuilder(text);
      for (int i = 0; i < seen.length; i++) {
        if (i == always || seen[i] <= UnseenValues.RARE) {
          int to = words[2 * i + 1];
          int from = kept < to ? Math.max(kept, words[2 * i]) : words[2 * i];
          alphabet.redraw(made, from, to, Hashes.of(random, i));
        }
      }
      return made.toString();
    };
  }
}
