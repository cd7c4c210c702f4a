package dev.shardbench.datasets.read;

/** Receives every record of a file, good or bad, with the line on which it starts. */
public interface RecordSink {
  /** Takes a record that should be a JSON object, and checks that it is. */
  void accept(byte[] source, long line);

  /** Counts a bad record. Reading goes on, so that the user learns how many there are. */
  void reject(long line, String cause);
}
