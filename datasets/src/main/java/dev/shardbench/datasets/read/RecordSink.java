package dev.shardbench.datasets.read;

/** Receives every record of a file, good or bad, with the number of its place. */
public interface RecordSink {
  /** Takes a record that should be a JSON object, and checks that it is. */
  void accept(byte[] source, Metadata metadata, long number);

  /** Counts a bad record. Reading goes on, so that the user learns how many there are. */
  void reject(long number, String cause);

  /** Whether it has had all the records that it wants. */
  boolean isFull();
}
