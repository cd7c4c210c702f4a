package dev.shardbench.datasets.grow;

import static java.util.Objects.requireNonNull;

import dev.shardbench.datasets.read.Document;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Fills the gaps between a sample's documents. A new document is drawn from those nearby, which
 * keeps what changes with time, and so only those are in memory.
 */
public final class Growth {
  /** Far enough that a block of stored documents seldom has two from the same original. */
  private static final int MAX_REACH = 2048;

  private static final long MAX_REACH_BYTES = 4 << 20;

  private final Profile profile;
  private final Supplier<@Nullable Document> sample;
  private final long documents;
  private final long seed;
  private final int reach;
  private final Template[] nearby;
  private long read;

  /** The sample gives the documents in order, and the profile has learnt them. */
  public Growth(
      Profile profile, Supplier<@Nullable Document> sample, long documents, long bytes, long seed) {
    this.profile = profile;
    this.sample = sample;
    this.documents = documents;
    this.seed = seed;
    reach = (int) Math.max(1, Math.min(MAX_REACH, MAX_REACH_BYTES * documents / bytes));
    nearby = new Template[2 * reach + 1];
    profile.fit();
  }

  /**
   * Makes so many documents to follow the sample's at this position, which must not go back. A
   * larger count makes the same ones, and more between them.
   */
  public void fill(long position, long count, Consumer<Document> sink) {
    for (; read < Math.min(documents, position + reach + 1); read++) {
      nearby[(int) (read % nearby.length)] =
          new Template(requireNonNull(sample.get()), profile, documents);
    }
    Template before = at(position);
    Template after = at(Math.min(documents - 1, position + 1));
    int bits = Long.SIZE - Long.numberOfLeadingZeros(count);
    // The first stands at a half of the gap, the next two at its quarters, and so on.
    for (long step = 1; step < 1L << bits; step++) {
      long layer = (Long.reverse(step) >>> (Long.SIZE - bits)) - 1;
      if (layer < count) {
        long serial = layer * documents + position;
        long random = Hashes.of(seed, serial);
        long drawn = position + Math.floorMod(Hashes.of(random, 1), 2 * reach + 1) - reach;
        sink.accept(
            at(profile.isTimeSeries() ? position : mirrored(drawn))
                .grow(random, serial, before, after, (double) step / (double) (1L << bits)));
      }
    }
  }

  /** Turns back at the sample's ends, so that every document is drawn equally often. */
  private long mirrored(long position) {
    long folded = Math.floorMod(position, 2 * documents);
    return folded < documents ? folded : 2 * documents - 1 - folded;
  }

  private Template at(long position) {
    return nearby[(int) (position % nearby.length)];
  }
}
