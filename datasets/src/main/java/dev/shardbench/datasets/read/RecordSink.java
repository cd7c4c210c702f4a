package dev.shardbench.datasets.read;

/** Receives every record of a file, valid or not, with its line or row number. */
public interface RecordSink {
  /** The records that follow are in this part of the file, and their numbers count this unit. */
  void begin(FileParts.Part part, String unit);

  /** Takes a sentence on what was left out or changed. It holds no value from a document. */
  void note(String note);

  /** Takes a record that should be a JSON object, and checks that it is. */
  void accept(byte[] source, Metadata metadata, long number);

  /** Counts a bad record. Reading goes on, so that the user learns how many there are. */
  void reject(long number, String cause);

  /** Whether the record limit has been reached. */
  boolean isFull();
}
