package dev.shardbench.engine.index;

import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.codecs.StoredFieldsFormat;
import org.apache.lucene.codecs.lucene90.DeflateWithPresetDictCompressionMode;
import org.apache.lucene.codecs.lucene90.compressing.Lucene90CompressingStoredFieldsFormat;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;

/**
 * The codec {@code best_compression}: DEFLATE, in blocks of the default codec's size. Lucene's own
 * are six times as large, and so is what it must inflate for each hit.
 */
public final class CompactCodec extends FilterCodec {
  private static final int BLOCK_BYTES = 80 << 10;
  private static final int BLOCK_DOCUMENTS = 1024;
  private static final int INDEX_BLOCK_SHIFT = 10;

  private final StoredFieldsFormat storedFields =
      new Lucene90CompressingStoredFieldsFormat(
          "ShardbenchCompactData",
          new DeflateWithPresetDictCompressionMode(),
          BLOCK_BYTES,
          BLOCK_DOCUMENTS,
          INDEX_BLOCK_SHIFT);

  /** Lucene calls this too, when it opens an index. */
  public CompactCodec() {
    super("ShardbenchCompact", new Lucene912Codec());
  }

  @Override
  public StoredFieldsFormat storedFieldsFormat() {
    return storedFields;
  }
}
