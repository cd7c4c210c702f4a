package dev.shardbench.engine;

import dev.shardbench.engine.aggregation.fastpath.FastPath;
import dev.shardbench.engine.column.ColumnCache;
import dev.shardbench.engine.column.OrdinalCache;
import dev.shardbench.engine.json.InvalidInputException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Set;

/**
 * How an engine searches. None of it changes the files of an index.
 *
 * @param threads how many one search may use, the caller's included
 * @param columnCacheBytes the most that decoded columns may take; 0 keeps none
 * @param ordinalCacheBytes the most that ordinals may take between searches
 * @param queryCache whether Lucene may keep the matches of filters that recur
 * @param clock the source of {@code now} in date math, read once for each search
 * @param flatBudget the most values that flat projections may put in one response
 */
public record EngineSettings(
    int threads,
    Set<FastPath> fastPaths,
    long columnCacheBytes,
    long ordinalCacheBytes,
    boolean queryCache,
    Clock clock,
    long flatBudget) {
  public static final long DEFAULT_FLAT_BUDGET = 10_000_000;

  public EngineSettings {
    if (threads < 1) {
      throw new InvalidInputException("threads must be at least 1, but is " + threads);
    }
    if (columnCacheBytes < 0 || ordinalCacheBytes < 0) {
      throw new InvalidInputException("the size of a cache cannot be negative");
    }
    if (flatBudget < 0) {
      throw new InvalidInputException("the flat budget cannot be negative");
    }
    fastPaths = Set.copyOf(fastPaths);
  }

  /** All cores, all fast paths, a column cache, no query cache, and the real time. */
  public static EngineSettings defaults() {
    return new EngineSettings(
        Runtime.getRuntime().availableProcessors(),
        FastPath.ALL,
        ColumnCache.DEFAULT_BYTES,
        OrdinalCache.DEFAULT_BYTES,
        false,
        Clock.systemUTC(),
        DEFAULT_FLAT_BUDGET);
  }

  public EngineSettings withThreads(int threads) {
    return new EngineSettings(
        threads, fastPaths, columnCacheBytes, ordinalCacheBytes, queryCache, clock, flatBudget);
  }

  public EngineSettings withFastPaths(Set<FastPath> fastPaths) {
    return new EngineSettings(
        threads, fastPaths, columnCacheBytes, ordinalCacheBytes, queryCache, clock, flatBudget);
  }

  public EngineSettings withColumnCacheBytes(long columnCacheBytes) {
    return new EngineSettings(
        threads, fastPaths, columnCacheBytes, ordinalCacheBytes, queryCache, clock, flatBudget);
  }

  public EngineSettings withOrdinalCacheBytes(long ordinalCacheBytes) {
    return new EngineSettings(
        threads, fastPaths, columnCacheBytes, ordinalCacheBytes, queryCache, clock, flatBudget);
  }

  public EngineSettings withQueryCache(boolean queryCache) {
    return new EngineSettings(
        threads, fastPaths, columnCacheBytes, ordinalCacheBytes, queryCache, clock, flatBudget);
  }

  public EngineSettings withFlatBudget(long flatBudget) {
    return new EngineSettings(
        threads, fastPaths, columnCacheBytes, ordinalCacheBytes, queryCache, clock, flatBudget);
  }

  public EngineSettings withNow(Instant now) {
    Clock fixed = Clock.fixed(now, ZoneOffset.UTC);
    return new EngineSettings(
        threads, fastPaths, columnCacheBytes, ordinalCacheBytes, queryCache, fixed, flatBudget);
  }
}
