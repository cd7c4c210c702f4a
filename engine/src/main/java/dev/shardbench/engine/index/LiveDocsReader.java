package dev.shardbench.engine.index;

import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.FilterCodecReader;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** A segment with its live documents replaced. Lucene's caches hold nothing for it. */
public final class LiveDocsReader extends FilterCodecReader {
  private final @Nullable FixedBitSet live;

  /** Null makes every document live. */
  public LiveDocsReader(CodecReader segment, @Nullable FixedBitSet live) {
    super(segment);
    this.live = live;
  }

  @Override
  public @Nullable Bits getLiveDocs() {
    return live;
  }

  @Override
  public int numDocs() {
    return live == null ? maxDoc() : live.cardinality();
  }

  @Override
  public @Nullable CacheHelper getCoreCacheHelper() {
    return null;
  }

  @Override
  public @Nullable CacheHelper getReaderCacheHelper() {
    return null;
  }
}
