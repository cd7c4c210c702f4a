package dev.shardbench.datasets.read;

import org.jspecify.annotations.Nullable;

/** Stops reading at a record. This module catches it and adds the file's name. */
public final class BadRecordException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final long number;
  private final @Nullable String part;

  BadRecordException(long number, String cause) {
    this(null, number, cause);
  }

  /** For a record that is not in the part that is being read. */
  BadRecordException(@Nullable String part, long number, String cause) {
    super(cause);
    this.part = part;
    this.number = number;
  }

  public @Nullable String part() {
    return part;
  }

  public long number() {
    return number;
  }
}
