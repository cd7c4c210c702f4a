package dev.shardbench.datasets.read;

/** Receives every record of a file, valid or not, with its line or row number. */
public interface RecordSink {
  /** Takes a record that should be a JSON object, and checks that it is. */
  void accept(byte[] source, Metadata metadata, long number);

  /** Counts a bad record. Reading goes on, so that the user learns how many there are. */
  void reject(long number, String cause);

  /** Whether the record limit has been reached. */
  boolean isFull();
}
