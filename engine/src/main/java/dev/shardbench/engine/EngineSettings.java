package dev.shardbench.engine;

import dev.shardbench.engine.json.InvalidInputException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;

/**
 * How an engine searches. None of it changes the files of an index.
 *
 * @param threads how many one search may use, the caller's included
 * @param queryCache whether Lucene may keep the matches of filters that recur
 * @param clock the source of {@code now} in date math, read once for each search
 */
public record EngineSettings(int threads, boolean queryCache, Clock clock) {
  public EngineSettings {
    if (threads < 1) {
      throw new InvalidInputException("threads must be at least 1, but is " + threads);
    }
  }

  /** All cores, no query cache, and the real time. */
  public static EngineSettings defaults() {
    return new EngineSettings(Runtime.getRuntime().availableProcessors(), false, Clock.systemUTC());
  }

  public EngineSettings withThreads(int threads) {
    return new EngineSettings(threads, queryCache, clock);
  }

  public EngineSettings withQueryCache(boolean queryCache) {
    return new EngineSettings(threads, queryCache, clock);
  }

  public EngineSettings withNow(Instant now) {
    return new EngineSettings(threads, queryCache, Clock.fixed(now, ZoneOffset.UTC));
  }
}
