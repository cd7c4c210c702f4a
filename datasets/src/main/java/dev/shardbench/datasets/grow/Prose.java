package dev.shardbench.datasets.grow;

import java.util.List;
import java.util.function.LongFunction;

/**
 * Strings of several words. In a new one, repeated pairs of words stay. Half of the other words
 * give way to words from like places in other values, and rare words to unseen ones.
 */
final class Prose implements Values {
  private record Word(String text, long hash) {}

  private final Counts counts;
  private final long salt;
  private final Alphabet alphabet = new Alphabet();
  private final UnseenValues unseen = new UnseenValues();
  private final Reservoir<Word> others = new Reservoir<>(16_384);
  private int[] othersSeen = {};

  Prose(Counts counts, long salt) {
    this.counts = counts;
    this.salt = salt;
  }

  @Override
  public void learn(String text) {
    int[] bounds = Alphabet.words(text);
    long before = 0;
    for (int i = 0; i < bounds.length; i += 2) {
      String word = text.substring(bounds[i], bounds[i + 1]);
      long hash = Hashes.of(salt + 3, word);
      int count = counts.add(hash);
      unseen.add(count);
      if (count == 1) {
        alphabet.learn(word);
      }
      if (counts.add(Hashes.of(before, hash)) == 1) {
        others.offer(new Word(word, hash));
      }
      before = hash;
    }
  }

  @Override
  public void fit() {
    alphabet.fit();
    unseen.fit();
    othersSeen = others.values().stream().mapToInt(word -> counts.of(word.hash())).toArray();
  }

  @Override
  public LongFunction<String> like(String text) {
    int[] bounds = Alphabet.words(text);
    long[] hashes = new long[bounds.length / 2];
    int[] seen = new int[hashes.length];
    int[] pairs = new int[hashes.length];
    int rarest = 0;
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] = Hashes.of(salt + 3, text.substring(bounds[2 * i], bounds[2 * i + 1]));
      seen[i] = counts.of(hashes[i]);
      pairs[i] = counts.of(Hashes.of(i == 0 ? 0 : hashes[i - 1], hashes[i]));
      rarest = pairs[i] <= pairs[rarest] ? i : rarest;
    }
    int always = rarest;
    List<Word> pool = others.values();
    return random -> {
      StringBuilder made = new StringBuilder(text.length() + 16);
      int copied = 0;
      for (int i = 0; i < hashes.length; i++) {
        long draw = Hashes.of(random, i);
        int start = made.append(text, copied, bounds[2 * i]).length();
        copied = bounds[2 * i + 1];
        long hash = hashes[i];
        int count = seen[i];
        if (!pool.isEmpty() && (i == always || (pairs[i] <= 1 && (draw & 1) == 0))) {
          int other = (int) (Hashes.share(draw) * pool.size());
          made.append(pool.get(other).text());
          hash = pool.get(other).hash();
          count = othersSeen[other];
        } else {
          made.append(text, bounds[2 * i], copied);
        }
        long choice = unseen.choose(Math.max(1, count), Hashes.of(draw, 0));
        if (choice != UnseenValues.KEEP) {
          alphabet.redraw(made, start, made.length(), Hashes.of(hash, choice));
        }
      }
      return made.append(text, copied, text.length()).toString();
    };
  }
}
