package dev.shardbench.engine.source;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Counts the round trips, keys, rows, bytes and shards of reads. Thread-safe. */
public final class ReadCounters {
  private final AtomicLong roundTrips = new AtomicLong();
  private final AtomicLong keys = new AtomicLong();
  private final AtomicLong rows = new AtomicLong();
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicLong shards = new AtomicLong();

  /** Calls that were waited for: each query, and each further page of its rows. */
  public long roundTrips() {
    return roundTrips.get();
  }

  /** Keys sent. */
  public long keys() {
    return keys.get();
  }

  /** Rows received. */
  public long rows() {
    return rows.get();
  }

  /** Bytes received: of reply bodies over HTTP, and of the values themselves elsewhere. */
  public long bytes() {
    return bytes.get();
  }

  /** Shards that a cluster's reads searched, summed over the queries. */
  public long shards() {
    return shards.get();
  }

  /** Counts a call, and sleeps for the simulated network delay. */
  public void beginRoundTrip(long delayNanos) {
    roundTrips.incrementAndGet();
    long deadline = System.nanoTime() + delayNanos;
    for (long left = delayNanos; left > 0; left = deadline - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
  }

  public void addKeys(long count) {
    keys.addAndGet(count);
  }

  public void addRows(long count) {
    rows.addAndGet(count);
  }

  public void addBytes(long count) {
    bytes.addAndGet(count);
  }

  public void addShards(long count) {
    shards.addAndGet(count);
  }
}
