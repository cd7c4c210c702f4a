package dev.shardbench.engine.column;

/**
 * A block of documents of one segment, in ascending order, each with the bucket that owns it and a
 * value. A document repeats if it has several owners or values. The arrays are lent for one call,
 * and only the values may be overwritten.
 *
 * @param consecutive whether the documents are known to rise in steps of one
 */
@SuppressWarnings("ArrayRecordComponent") // A view of reused buffers, never compared.
public record RowBlock(
    int[] documents, int[] owners, long[] values, int size, boolean consecutive) {
  /** Small enough that the buffers of a few levels stay in the processor's first cache. */
  public static final int CAPACITY = 512;

  public RowBlock withOwners(int[] newOwners) {
    return new RowBlock(documents, newOwners, values, size, consecutive);
  }
}
