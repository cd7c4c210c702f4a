package dev.shardbench.engine.column;

import dev.shardbench.engine.memory.BoundedCache;
import dev.shardbench.engine.memory.HeapBudget;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.util.IOSupplier;

/**
 * Numberings of keywords across segments, up to a number of bytes: each shard's global ordinals,
 * and the merged ordinals of joins. One that finds no room is built for its search alone.
 */
public final class OrdinalCache {
  /** An eighth of the heap. */
  public static final long DEFAULT_BYTES = Runtime.getRuntime().maxMemory() / 8;

  /** An int for each term of each segment, and at most as much again for Lucene's map. */
  private static final int BYTES_PER_TERM = 2 * Integer.BYTES;

  private static final int BYTES_PER_SEGMENT = 256;

  private record Key(IndexReader shard, String field) {}

  private final BoundedCache numberings;

  public OrdinalCache(long maxBytes) {
    numberings = new BoundedCache(maxBytes);
  }

  /** The size of the numberings that it holds now. */
  public long bytes() {
    return numberings.bytes();
  }

  /** The size of a numbering of this keyword's terms in this shard. */
  public static long bytesNeeded(IndexReader shard, String field) throws IOException {
    long bytes = 0;
    for (LeafReaderContext leaf : shard.leaves()) {
      long terms = DocValuesReader.keywords(leaf.reader(), field).termCount();
      bytes += BYTES_PER_SEGMENT + terms * BYTES_PER_TERM;
    }
    return bytes;
  }

  public GlobalOrdinals globalOrdinals(IndexReader shard, String field) throws IOException {
    return get(
        new Key(shard, field),
        GlobalOrdinals.class,
        field,
        () -> shard.leaves().size() > 1 ? bytesNeeded(shard, field) : BYTES_PER_SEGMENT,
        () -> new GlobalOrdinals(shard, field));
  }

  /** For each global ordinal, how many documents have it, the deleted ones too. */
  public int[] documentFrequencies(IndexReader shard, String field) throws IOException {
    GlobalOrdinals ordinals = globalOrdinals(shard, field);
    return get(
        List.of(new Key(shard, field), "frequencies"),
        int[].class,
        field,
        () -> (long) Integer.BYTES * ordinals.count(),
        () -> ordinals.documentFrequencies(shard));
  }

  /** The value under the key, which is built if need be. Refuses one that the heap cannot hold. */
  public <T> T get(
      Object key, Class<T> type, String field, IOSupplier<Long> size, IOSupplier<T> builder)
      throws IOException {
    Optional<T> kept = numberings.find(key, type);
    if (kept.isPresent()) {
      return kept.get();
    }
    long bytes = size.get();
    new HeapBudget("", "the ordinals of field [" + field + "]", "use fewer segments")
        .reserve(bytes);
    kept = numberings.load(key, type, bytes, builder);
    return kept.isPresent() ? kept.get() : builder.get();
  }
}
