package dev.shardbench.engine.aggregation.fastpath;

import dev.shardbench.engine.aggregation.bucketing.Bucketing;

/** Marks the values of a {@code cardinality} in a bit set per bucket, in place of counting each. */
public final class DistinctBitSets {
  /** 32 MiB for each thread. */
  private static final long MAX_WORDS = 1 << 22;

  /** At the top level, this many counts stay in the CPU cache, and may come from the dictionary. */
  private static final long TERMS_CHEAP_TO_COUNT = 1 << 14;

  /** Hashing a row costs about as much as allocating, merging and counting this many words. */
  private static final double WORDS_PER_ROW = 8;

  private DistinctBitSets() {}

  /** Whether to take the path, under a parent with at most so many buckets. */
  public static boolean choose(String path, Bucketing terms, long maxOwners, ShardCollector shard) {
    PathChooser chooser = shard.chooser();
    long words = Bucketing.cells(maxOwners, 1 + terms.width() / Long.SIZE);
    PathOutcome outcome;
    if (!chooser.isOn(FastPath.DISTINCT_BIT_SETS)) {
      outcome = PathOutcome.SWITCHED_OFF;
    } else if (words > MAX_WORDS || terms.width() == Bucketing.UNBOUNDED) {
      outcome = PathOutcome.TOO_MANY_CELLS;
    } else {
      boolean cheapToCount = maxOwners == 1 && terms.width() <= TERMS_CHEAP_TO_COUNT;
      double hashing = cheapToCount ? 0 : (double) shard.expectedRows() * WORDS_PER_ROW;
      outcome =
          chooser.costsMore((double) words, hashing) ? PathOutcome.COSTS_MORE : PathOutcome.TAKEN;
    }
    chooser.record(FastPath.DISTINCT_BIT_SETS, path, shard.segmentCount(), outcome);
    return outcome == PathOutcome.TAKEN;
  }
}
