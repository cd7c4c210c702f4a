package dev.shardbench.engine.memory;

import dev.shardbench.engine.json.LimitExceededException;
import java.math.BigDecimal;

/**
 * The heap that one request may use for the documents it reads and for its response. Sizes are
 * overestimates. Not thread-safe.
 */
public final class HeapBudget {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** The other half is for caches, for garbage, and for the pages that a source is reading. */
  private static final long MAX_BYTES = HEAP / 2;

  /** The most bytes of one row or document on the wire. Parsed, it takes many times as much. */
  public static final long MAX_ROW_BYTES = HEAP / 64;

  /** How to get a larger heap, for the end of a message. */
  public static final String RAISE_HEAP = "raise the heap (a variant's [heap], or -Xmx)";

  private final String path;
  private final String subject;
  private final String advice;
  private long reserved;

  /** A refusal at {@code path} names the {@code subject}, and gives the {@code advice}. */
  public HeapBudget(String path, String subject, String advice) {
    this.path = path;
    this.subject = subject;
    this.advice = advice;
  }

  /** The size of a value and of a reference to it. */
  public static long sizeOf(Object value) {
    if (value instanceof String text) {
      return 48 + 2L * text.length();
    }
    return value instanceof BigDecimal decimal ? 112 + decimal.precision() : 32;
  }

  /** Refuses to go past the budget. A negative size gives memory back. */
  public void reserve(long bytes) {
    reserved += bytes;
    if (reserved > MAX_BYTES) {
      throw exceeded();
    }
  }

  /** The longest response that still fits. It is held twice at the moment when it is finished. */
  public long maxResponseBytes() {
    return (MAX_BYTES - reserved) / 2;
  }

  public LimitExceededException exceeded() {
    String problem = "%s would take more than %s MiB, which is half the heap; %s, or %s";
    return new LimitExceededException(path, problem, subject, MAX_BYTES >> 20, advice, RAISE_HEAP);
  }
}
