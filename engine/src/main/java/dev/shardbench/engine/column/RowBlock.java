package dev.shardbench.engine.column;

/**
 * A block of one segment's documents in ascending order, each with its owner (the parent bucket)
 * and a value. A document repeats if it has several of either. The arrays are reused after the
 * call, and only the values may be overwritten.
 *
 * @param consecutive whether the documents are known to rise in steps of one
 */
public record RowBlock(
    int[] documents, int[] owners, long[] values, int size, boolean consecutive) {
  /** Small enough that the buffers of a few aggregation levels fit in the L1 cache. */
  public static final int CAPACITY = 512;

  public RowBlock withOwners(int[] newOwners) {
    return new RowBlock(documents, newOwners, values, size, consecutive);
  }
}
