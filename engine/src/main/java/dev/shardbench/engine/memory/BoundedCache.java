package dev.shardbench.engine.memory;

import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Values up to a number of bytes, shared by all threads. Each is loaded once while it is kept. */
public final class BoundedCache {
  /** Values in use stay, or a working set a little too large would be loaded on every call. */
  private static final long IDLE_NANOS_BEFORE_EVICTION = Duration.ofSeconds(30).toNanos();

  private static final class Entry {
    final long bytes;
    long lastUsed = System.nanoTime();

    /** Null while it is being loaded. */
    volatile @Nullable Object value;

    Entry(long bytes) {
      this.bytes = bytes;
    }
  }

  private final long maxBytes;
  private final Map<Object, Entry> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);
  private long bytes;

  public BoundedCache(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  public long maxBytes() {
    return maxBytes;
  }

  /** The size of the values that it holds now. */
  public synchronized long bytes() {
    return bytes;
  }

  /** The value, if it has been loaded already. */
  public <T> Optional<T> find(Object key, Class<T> type) {
    return Optional.ofNullable(use(key)).map(entry -> type.cast(entry.value));
  }

  /** Loads a value of this size, or waits for the thread that does. Empty if there is no room. */
  public <T> Optional<T> load(Object key, Class<T> type, long size, IOSupplier<T> loader)
      throws IOException {
    Entry entry = admit(key, size);
    if (entry == null) {
      return Optional.empty();
    }
    synchronized (entry) {
      if (entry.value == null) {
        entry.value = loader.get();
      }
      return Optional.ofNullable(type.cast(entry.value));
    }
  }

  private synchronized @Nullable Entry use(Object key) {
    Entry entry = leastRecentFirst.get(key);
    if (entry != null) {
      entry.lastUsed = System.nanoTime();
    }
    return entry;
  }

  private synchronized @Nullable Entry admit(Object key, long size) {
    Entry known = use(key);
    if (known != null || size > maxBytes) {
      return known;
    }
    Entry entry = new Entry(size);
    Iterator<Entry> oldest = leastRecentFirst.values().iterator();
    while (bytes + size > maxBytes) {
      Entry victim = oldest.next();
      if (entry.lastUsed - victim.lastUsed < IDLE_NANOS_BEFORE_EVICTION) {
        return null;
      }
      oldest.remove();
      bytes -= victim.bytes;
    }
    leastRecentFirst.put(key, entry);
    bytes += size;
    return entry;
  }
}
