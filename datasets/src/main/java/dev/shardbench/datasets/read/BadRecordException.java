package dev.shardbench.datasets.read;

/** Stops reading at a record. This module catches it and adds the file's name. */
public final class BadRecordException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final long number;

  BadRecordException(long number, String cause) {
    super(cause);
    this.number = number;
  }

  public long number() {
    return number;
  }
}
