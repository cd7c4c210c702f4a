package dev.shardbench.engine.column;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.jspecify.annotations.Nullable;

/**
 * Decoded columns, up to a number of bytes, shared by all searches. It holds nothing that depends
 * on a request, and lets go of a segment's columns when the segment closes.
 *
 * <p>It also keeps each open shard's global ordinals. Every path needs those, so they are outside
 * the bound.
 */
public final class ColumnCache {
  /** An eighth of the heap, and at most 512 MiB. */
  public static final long DEFAULT_BYTES =
      Math.min(512L << 20, Runtime.getRuntime().maxMemory() / 8);

  /** Columns in use stay, or a working set a little too large would be decoded on every call. */
  private static final long IDLE_NANOS_BEFORE_EVICTION = Duration.ofSeconds(30).toNanos();

  private record Key(IndexReader.CacheKey reader, String field) {}

  private static final class Entry {
    final long bytes;
    long lastUsed = System.nanoTime();

    /** Null while it is being decoded. */
    volatile @Nullable DecodedColumn column;

    Entry(long bytes) {
      this.bytes = bytes;
    }
  }

  private final long maxBytes;
  private final Map<Key, Entry> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<Key, GlobalOrdinals> ordinals = new ConcurrentHashMap<>();
  private final Set<IndexReader.CacheKey> watched = ConcurrentHashMap.newKeySet();
  private long bytes;

  /** A bound of 0 turns the cache off. */
  public ColumnCache(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  public boolean isOff() {
    return maxBytes == 0;
  }

  /** The size of the decoded columns that it holds now. */
  public synchronized long bytes() {
    return bytes;
  }

  /** The column, if it has been decoded already. */
  public synchronized Optional<DecodedColumn> find(LeafReader segment, FieldColumn column) {
    Entry entry = leastRecentFirst.get(key(segment.getCoreCacheHelper(), column.field()));
    if (entry == null) {
      return Optional.empty();
    }
    entry.lastUsed = System.nanoTime();
    return Optional.ofNullable(entry.column);
  }

  /** Decodes a single-valued column, unless there is no room or another search is doing so. */
  public Optional<DecodedColumn> load(LeafReader segment, FieldColumn column) throws IOException {
    Key key = key(segment.getCoreCacheHelper(), column.field());
    Entry entry = new Entry(DecodedColumn.bytesNeeded(segment, column));
    if (!admit(key, entry)) {
      return find(segment, column);
    }
    try {
      watch(segment.getCoreCacheHelper());
      entry.column = DecodedColumn.decode(segment, column);
      return Optional.ofNullable(entry.column);
    } finally {
      if (entry.column == null) {
        remove(key);
      }
    }
  }

  public GlobalOrdinals globalOrdinals(IndexReader shard, String field) {
    watch(shard.getReaderCacheHelper());
    return ordinals.computeIfAbsent(
        key(shard.getReaderCacheHelper(), field),
        unused -> {
          try {
            return new GlobalOrdinals(shard, field);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private synchronized boolean admit(Key key, Entry entry) {
    if (entry.bytes > maxBytes || leastRecentFirst.containsKey(key)) {
      return false;
    }
    Iterator<Entry> oldest = leastRecentFirst.values().iterator();
    while (bytes + entry.bytes > maxBytes) {
      Entry victim = oldest.next();
      if (entry.lastUsed - victim.lastUsed < IDLE_NANOS_BEFORE_EVICTION) {
        return false;
      }
      oldest.remove();
      bytes -= victim.bytes;
    }
    leastRecentFirst.put(key, entry);
    bytes += entry.bytes;
    return true;
  }

  private synchronized void remove(Key key) {
    Entry entry = leastRecentFirst.remove(key);
    bytes -= entry == null ? 0 : entry.bytes;
  }

  private void watch(IndexReader.CacheHelper reader) {
    if (watched.add(reader.getKey())) {
      reader.addClosedListener(this::forget);
    }
  }

  private synchronized void forget(IndexReader.CacheKey reader) {
    watched.remove(reader);
    ordinals.keySet().removeIf(key -> key.reader().equals(reader));
    Set.copyOf(leastRecentFirst.keySet()).stream()
        .filter(key -> key.reader().equals(reader))
        .forEach(this::remove);
  }

  private static Key key(IndexReader.CacheHelper reader, String field) {
    return new Key(reader.getKey(), field);
  }
}
